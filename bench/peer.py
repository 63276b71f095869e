"""MediaPipe's usual FaceMesh loop: peer.py VIDEO [LANDMARKS.npy]

Prints the seconds that the loop took, without Python's start-up.
"""

import sys
import time

import cv2
import mediapipe
import numpy as np


def main() -> None:
    keep = len(sys.argv) > 2
    mesh = mediapipe.solutions.face_mesh.FaceMesh(refine_landmarks=True)
    video = cv2.VideoCapture(sys.argv[1])
    frames = []
    start = time.perf_counter()
    while (picture := video.read()[1]) is not None:
        faces = mesh.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).multi_face_landmarks
        if keep:
            points = [(p.x, p.y) for p in faces[0].landmark] if faces else np.full((478, 2), np.nan)
            frames.append(np.array(points) * picture.shape[1::-1])
    print(time.perf_counter() - start)
    if keep:
        np.save(sys.argv[2], np.array(frames))


if __name__ == "__main__":
    main()
