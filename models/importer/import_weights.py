"""Fetches Google's and dlib's face networks, checks them and converts them for facetier.

Usage: import_weights.py DOWNLOAD_FOLDER OUTPUT_FOLDER [TESTS_COPY]

A copy of dlib's network that the variable FACETIER_LIKENESS_WEIGHTS names is not fetched again.
TESTS_COPY serves a build with tests that cannot reach dlib's site.
"""

import bz2
import hashlib
import json
import os
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

from dlib_resnet import resnet_to_onnx
from onnx_graph import to_onnx
from tflite import Model, read_model

PACKAGES = {
    "@mediapipe/face_mesh@0.4.1657299874": (
        "c08a7e0742a326285da666cf81d77c8b6f3a181a2ee948cadaf166008e0d3bc7"
    ),
    "@mediapipe/face_detection@0.4.1657300184": (
        "a118cde74923dc4435257fbfbb613464a0f58d115dff6314d4ff96c8aebf6419"
    ),
}

RESNET_URL = "https://dlib.net/files/dlib_face_recognition_resnet_model_v1.dat.bz2"
RESNET_SHA256 = "55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30"

# The mesh package lays its files end to end.
MESH_BYTES = slice(0, 2495952)
GEOMETRY_BYTES = slice(3737848, 3757224)


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def fetch(package: str, downloads: Path) -> Path:
    expected = PACKAGES[package]
    archive = downloads / f"{expected}.tgz"
    if archive.exists() and sha256(archive) == expected:
        return archive
    npm = shutil.which("npm")
    if npm is None:
        sys.exit(f"npm is needed to fetch {package}, and is not on PATH")
    with tempfile.TemporaryDirectory(dir=downloads) as scratch:
        command = [npm, "pack", "--loglevel=error", package]
        if subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL, check=False).returncode:
            sys.exit(f"npm could not fetch {package}")
        (fetched,) = Path(scratch).glob("*.tgz")
        if sha256(fetched) != expected:
            sys.exit(f"{package} has SHA-256 {sha256(fetched)}, expected {expected}")
        fetched.replace(archive)
    return archive


def fetch_resnet(downloads: Path, tests_copy: list[str]) -> bytes:
    kept = Path(os.environ.get("FACETIER_LIKENESS_WEIGHTS") or downloads / "dlib_resnet.dat")
    if kept.exists() and sha256(kept) == RESNET_SHA256:
        return kept.read_bytes()
    if kept.parent != downloads:
        sys.exit(f"{kept} is not the unpacked file from {RESNET_URL}")
    try:
        with urllib.request.urlopen(RESNET_URL, timeout=20) as response:
            content = bz2.decompress(response.read())
    except OSError as error:
        if not tests_copy:
            sys.exit(
                f"{RESNET_URL}: {error}; unpack a copy, and name it in FACETIER_LIKENESS_WEIGHTS"
            )
        content = Path(tests_copy[0]).read_bytes()
    if hashlib.sha256(content).hexdigest() != RESNET_SHA256:
        sys.exit(f"{RESNET_URL} does not have the SHA-256 {RESNET_SHA256}")
    kept.write_bytes(content)
    return content


def member(archive: Path, name: str) -> bytes:
    with tarfile.open(archive) as package:
        file = package.extractfile(f"package/{name}")
        if file is None:
            sys.exit(f"{archive} lacks {name}")
        return file.read()


def protobuf_fields(message: bytes, number: int) -> list[bytes | int]:
    return [f.data for f in UnknownFieldSet(Empty.FromString(message)) if f.field_number == number]


def describe_mesh(mesh: Model, geometry: bytes) -> dict[str, object]:
    """The reference face, and the points that each refinement head reads and replaces."""
    canonical = bytes(protobuf_fields(geometry, 1)[0])
    words = protobuf_fields(canonical, 3)
    values = struct.unpack(f"<{len(words)}f", struct.pack(f"<{len(words)}I", *words))
    return {
        "reference_face": [values[i : i + 3] for i in range(0, len(values), 5)],
        "regions": [
            {
                "points": operator.custom_options["subset_idxs"],
                "axis": [operator.custom_options[f"{s}_rotation_idx"] for s in ("left", "right")],
            }
            for operator in mesh.operators
            if operator.custom_name == "Landmarks2TransformMatrix"
        ],
    }


def convert(mesh_archive: Path, detector_archive: Path) -> dict[str, bytes]:
    assets = member(mesh_archive, "face_mesh_solution_packed_assets.data")
    mesh = read_model(assets[MESH_BYTES])
    detector = read_model(member(detector_archive, "face_detection_full_range.tflite"))
    graphs = {
        "face_detector.onnx": to_onnx(detector, {"image": 0}, {"logits": 360, "boxes": 363}),
        "face_mesh_trunk.onnx": to_onnx(
            mesh, {"image": 0}, {"features": 35, "points": 186, "presence": 710, "parts": 113}
        ),
        "face_mesh_heads.onnx": to_onnx(
            mesh,
            {"lips_patch": 199, "right_eye_patch": 200, "left_eye_patch": 201},
            {"lips": 684, "right_eye": 687, "left_eye": 693, "right_iris": 690, "left_iris": 696},
        ),
    }
    files = {name: graph.SerializeToString() for name, graph in graphs.items()}
    files["face_mesh.json"] = json.dumps(describe_mesh(mesh, assets[GEOMETRY_BYTES])).encode()
    return files


def main() -> None:
    downloads, output = Path(sys.argv[1]), Path(sys.argv[2])
    downloads.mkdir(parents=True, exist_ok=True)
    output.mkdir(parents=True, exist_ok=True)
    files = convert(*(fetch(package, downloads) for package in PACKAGES))
    resnet = resnet_to_onnx(fetch_resnet(downloads, sys.argv[3:]))
    files["face_likeness.onnx"] = resnet.SerializeToString()
    for name, content in files.items():
        partial = output / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(output / name)


if __name__ == "__main__":
    main()
