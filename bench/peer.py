"""MediaPipe's usual FaceMesh loop, on a video or on each in a folder.

Prints the seconds that the loop took, without Python's start-up.
"""

import argparse
import time
from pathlib import Path

import cv2
import mediapipe
import numpy as np


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path)
    parser.add_argument("--faces", type=int, default=1)
    parser.add_argument("--landmarks", help="an .npy file for the first face's points")
    given = parser.parse_args()
    mesh = mediapipe.solutions.face_mesh.FaceMesh(refine_landmarks=True, max_num_faces=given.faces)
    frames = []
    start = time.perf_counter()
    for file in sorted(given.videos.rglob("*.mp4")) or [given.videos]:
        video = cv2.VideoCapture(str(file))
        while (picture := video.read()[1]) is not None:
            faces = mesh.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).multi_face_landmarks
            if given.landmarks:
                points = [(p.x, p.y) for p in faces[0].landmark] if faces else [(np.nan,) * 2] * 478
                frames.append(np.array(points) * picture.shape[1::-1])
    print(time.perf_counter() - start)
    if given.landmarks:
        np.save(given.landmarks, np.array(frames))


if __name__ == "__main__":
    main()
