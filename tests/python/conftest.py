import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import BUILD, SAMPLE, SOURCE, ffmpeg


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and "CI" in os.environ:
        report.outcome = "failed"
        report.longrepr = f"a skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Gebärden & co"
    folder.mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """Six different short clips of the sample."""
    folder = tmp_path_factory.mktemp("clips")
    for number in range(6):
        ffmpeg("-ss", number / 2, "-i", SAMPLE, "-t", 0.8, folder / f"{number}.mp4")
    return sorted(folder.iterdir())


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filmed")
    ffmpeg("-i", SAMPLE, "-an", "-c", "copy", folder / "anna.mp4")
    ffmpeg("-ss", 0.5, "-i", SAMPLE, "-an", "-vf", "hflip", folder / "ben.mp4")
    return folder


@pytest.fixture
def cameras(filmed):
    """anna.mp4 blinks at 1.4 and 3.0 s. ben.mp4 is its mirror image, and half a second ahead."""
    shutil.copytree(filmed, ".", dirs_exist_ok=True)
    return ["anna.mp4", "ben.mp4"]


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("FACETIER_DATA", ""))
    if not (folder / "krsl").is_dir():
        pytest.skip("no evaluation data; set FACETIER_DATA to its folder")
    return folder.resolve()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """An installation that was moved after it was made."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"], check=True)
    return (folder / "first").rename(folder / "moved")


def built(example, installed, build):
    """An example, built out of tree against the installed package."""
    options = ["-G", "Ninja", f"-DCMAKE_PREFIX_PATH={installed}", "-DCMAKE_BUILD_TYPE=Release"]
    subprocess.run(
        ["cmake", "-S", SOURCE / "examples" / example, "-B", build, *options], check=True
    )
    subprocess.run(["cmake", "--build", build], check=True)
    (library,) = (file for file in build.iterdir() if file.suffix in (".so", ".dll"))
    return library


@pytest.fixture(scope="session")
def plugin(installed, tmp_path_factory):
    return built("plugin", installed, tmp_path_factory.mktemp("plugin"))


@pytest.fixture(scope="session")
def pixel_plugin(installed, tmp_path_factory):
    return built("pixel_plugin", installed, tmp_path_factory.mktemp("plugin"))
