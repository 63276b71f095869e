import json
import shutil
import subprocess
import time
from pathlib import Path

import facetier

SOURCE = Path(__file__).resolve().parents[2]
BUILD = facetier.cmake_prefix_path
PROGRAM = BUILD / "bin/facetier"
SAMPLE = BUILD / "sample/carphone.mp4"


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


def cli(*arguments, program=PROGRAM, status=0):
    """All that the command prints. A status of None stands for any failure."""
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode in ((1, 2) if status is None else (status,)), done.stdout + done.stderr
    return done.stdout + done.stderr


def place(file, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(file, name)


def tables(folder):
    found = {file.relative_to(folder): file.read_bytes() for file in Path(folder).rglob("*.csv")}
    assert found
    return found


def wait_until(holds):
    for _ in range(60_000):
        if holds():
            return
        time.sleep(0.002)
    raise TimeoutError


def linguists_eaf(file, videos, tiers=()):
    """`videos` are names, or pairs of a name and an offset. A tier is (id, participant, spans)."""
    links = [(video, 0) if isinstance(video, str) else video for video in videos]
    header = "".join(
        f'<MEDIA_DESCRIPTOR MEDIA_URL="file:///gone/{name}" RELATIVE_MEDIA_URL="./{name}" '
        f'MIME_TYPE="video/mp4" TIME_ORIGIN="{origin}"/>'
        for name, origin in links
    )
    times, body = [], ""
    for name, participant, spans in tiers:
        body += f'<TIER TIER_ID="{name}" PARTICIPANT="{participant}" LINGUISTIC_TYPE_REF="t">'
        for start, end, value in spans:
            slot = len(times)
            times += [start, end]
            body += (
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{slot + 1}" '
                f'TIME_SLOT_REF1="ts{slot}" TIME_SLOT_REF2="ts{slot + 1}">'
                f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
        body += "</TIER>"
    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="ts{slot}" TIME_VALUE="{time}"/>'
        for slot, time in enumerate(times)
    )
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(
        '<ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">'
        f'<HEADER TIME_UNITS="milliseconds">{header}</HEADER><TIME_ORDER>{slots}</TIME_ORDER>{body}'
        '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="t" TIME_ALIGNABLE="true"/></ANNOTATION_DOCUMENT>',
        encoding="utf-8",
    )
    return file


def edit(file, old, new, count=1):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, count), encoding="utf-8")


def starts(eaf, tier, value):
    return [event.start_ms for event in facetier.read_eaf(eaf)[tier] if event.value == value]


def page_tiers(page):
    """The events of each tier that a review page shows."""
    text = Path(page).read_text(encoding="utf-8")
    data, _ = json.JSONDecoder().raw_decode(text.split('type="application/json">')[1])
    return {tier["name"]: tier["events"] for tier in data["tiers"]}
