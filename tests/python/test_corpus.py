import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client

import facetier
from support import PROGRAM, SAMPLE, cli, ffmpeg, place, tables, wait_until


@pytest.fixture
def corpus(clips):
    """Two signers whose clips have the same names, someone unknown, and a bad file."""
    rows = ["file,signer"]
    for number, clip in enumerate(clips):
        signer = ("anna", "ben")[number % 2]
        rows.append(f"{place(clip, f'{signer}/{number // 2}.mp4')},{signer}")
    Path("anna/bad.mp4").write_text("no video")
    rows += ["anna/bad.mp4,anna", f"{place(SAMPLE, 'unknown.mp4')},"]
    Path("corpus.csv").write_text("\n".join(rows))
    return "corpus.csv"


def up_to_date(text):
    return {line.split(":")[0] for line in text.splitlines() if "(up to date" in line}


def test_a_table_gives_each_signer_one_profile_and_their_name(corpus):
    assert "7 of 8 inputs annotated" in cli("annotate", corpus, "-o", "out", status=1)
    cli("annotate", "ben", "--same-signer", "--participant", "ben", "-o", "pooled")
    assert tables("out/ben").items() < tables("pooled").items()
    cli("annotate", "ben", "anna", "--signer-folders", "-o", "folders", status=1)
    assert tables("out/ben").items() < tables("folders").items()
    cli("annotate", "ben", "--participant", "ben", "-o", "alone")
    assert not tables("out/ben").items() & tables("alone").items()
    assert "brows@anna" in facetier.read_eaf("out/anna/0.eaf")
    assert "brows@S1" in facetier.read_eaf("out/unknown.eaf")


def test_a_table_is_read_as_a_spreadsheet_saves_it(clips):
    place(clips[0], "a/x.mp4")
    Path("plain.csv").write_text("file,signer\na/x.mp4,Zoë\n", encoding="utf-8")
    saved = "\ufeffOur corpus;;\r\n;;\r\nSigner ID;Age;Video\r\nZoë ;31;a\\x.mp4\r\n;;\r\n"
    Path("saved.CSV").write_bytes(saved.encode())
    cli("annotate", "plain.csv", "-o", "plain")
    cli("annotate", "saved.CSV", "-o", "saved")
    assert tables("plain") == tables("saved")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,singer\nx.mp4,a", "t.csv: has no header with the columns file and signer"),
        ("file,signer\nx.mp4,anna\ny.mp4,Anna", "t.csv: line 3"),
        ("file,signer\nx.mp4,anna\nx.mp4,ben", "x.mp4: is listed with two signers"),
        ("file,signer,position\nx.mp4,anna,left", "'left' is not S1, S2"),
        ("file,signer,position\nx.mp4,anna,S2", "has no signer S2, where the table puts anna"),
    ],
)
def test_a_doubtful_table_names_the_cause(clips, table, message):
    place(clips[0], "x.mp4")
    Path("t.csv").write_text(table)
    assert message in cli("annotate", "t.csv", status=1)
    assert not list(Path().rglob("*.eaf"))


def test_two_signers_in_one_video_are_named_by_their_place():
    ffmpeg("-i", SAMPLE, "-filter_complex", "split[a][b];[b]hflip[c];[a][c]hstack", "two.mp4")
    Path("t.csv").write_text("file,signer\ntwo.mp4,anna")
    assert "column `position`" in cli("annotate", "t.csv", "-o", "out", status=1)
    Path("t.csv").write_text("file,signer,position\ntwo.mp4,ben,2\ntwo.mp4,anna,s1")
    cli("annotate", "t.csv", "-o", "out")
    assert list(pd.read_csv("out/two.signals.csv")["signer"].unique()) == ["anna", "ben"]
    cli("annotate", "t.csv", "-o", "out", "--signer", "S2")
    assert list(pd.read_csv("out/two.signals.csv")["signer"].unique()) == ["anna", "ben"]
    cli("annotate", "t.csv", "-o", "one", "--signer", "ben")
    assert list(pd.read_csv("one/two.signals.csv")["signer"].unique()) == ["ben"]


def test_recordings_and_folders_of_one_name_stay_apart(clips):
    place(clips[0], "anna/videos/x.mp4")
    place(clips[1], "ben/videos/x.mp4")
    cli("annotate", "anna/videos", "ben/videos", "--signer-folders", "-o", "out")
    quality = pd.read_csv("out/quality.csv")
    assert dict(quality[["file", "signer"]].values) == {"x": "anna/videos", "x-2": "ben/videos"}
    assert "ben/videos/x.mp4" in Path("out/x-2.eaf").read_text(encoding="utf-8")


def test_only_work_that_would_come_out_the_same_is_skipped(corpus, clips):
    def run(*options):
        return up_to_date(cli("annotate", corpus, "-o", "out", *options, status=1))

    anna, ben = ({f"{signer}/{n}.mp4" for n in range(3)} for signer in ("anna", "ben"))
    assert run() == set()
    written = Path("out/ben/0.eaf").stat().st_mtime_ns
    assert run() == anna | ben | {"unknown.mp4"}
    assert Path("out/ben/0.eaf").stat().st_mtime_ns == written

    Path("out/ben/1.signals.csv").unlink()
    assert run() == (anna | ben | {"unknown.mp4"}) - {"ben/1.mp4"}
    # A new recording changes its signer's profile, and so all of their results.
    place(clips[1], "anna/bad.mp4")
    assert up_to_date(cli("annotate", corpus, "-o", "out")) == ben | {"unknown.mp4"}
    cli("annotate", corpus, "-o", "fresh")
    assert tables("out") == tables("fresh")
    for options in ["--set", "brows.sensitivity=2"], ["--mirrored"], ["--format", "json"]:
        assert not up_to_date(cli("annotate", corpus, "-o", "out", *options))


def test_quality_comes_worst_first_and_names_stay_text(clips):
    place(clips[0], "in/good.mp4")
    ffmpeg("-i", SAMPLE, "-vf", "drawbox=t=fill:enable='gte(n,60)'", "in/=half & <b>.mp4")
    Path("in/bad.mp4").write_text("no video")
    cli("annotate", "in", "-o", "out", status=1)
    quality = pd.read_csv("out/quality.csv")
    assert list(quality["file"]) == ["bad", "'=half & <b>", "good"]
    assert list(quality["status"]) == ["failed", "done", "done"]
    assert list(quality["share_tracked"][1:]) == [0.5, 1]
    assert quality["error"][0].startswith("is not a video")
    assert 40 < quality["face_size"][2] < 90
    assert "=half &amp; &lt;b&gt;" in Path("out/quality.html").read_text()

    Path("out/quality.csv").write_text("my notes")
    assert "was edited" in cli("annotate", "in", "-o", "out", status=1)
    assert Path("out/quality.csv").read_text() == "my notes"


def test_hands_are_unknown_in_openface_tracks(data):
    cli("annotate", *sorted((data / "krsl/signer1").iterdir())[:2], "-o", "out")
    assert pd.read_csv("out/quality.csv")["share_hidden"].isna().all()


def test_a_killed_run_resumes_to_the_same_tables(corpus):
    cli("annotate", corpus, "-o", "whole", status=1)
    for pattern, count in ("*.tracks", 3), ("*.eaf", 1):
        with subprocess.Popen([PROGRAM, "annotate", corpus, "-o", "out", "-j", "1"]) as run:
            wait_until(lambda: len(list(Path("out").rglob(pattern))) >= count)  # noqa: B023
            run.kill()
        assert not Path("out/quality.csv").exists()
    cli("annotate", corpus, "-o", "out", status=1)
    assert tables("out") == tables("whole")
    assert all(".facetier" in file.parent.parts for file in Path("out").rglob("*.partial"))


@pytest.fixture
def cluster(tmp_path):
    """A client, and its two workers' processes, which have another current folder."""
    dask = [sys.executable, "-m", "dask"]
    address = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--scheduler-file", address, "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", *local, "--nthreads", "1", "--no-nanny"]
    commands = [*dask, "scheduler", *local, "--port", "0"], worker, worker
    processes = [subprocess.Popen(command, cwd=tmp_path) for command in commands]
    try:
        with Client(scheduler_file=os.fspath(address), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.filterwarnings("ignore:.*bad.mp4")
def test_a_cluster_that_loses_a_worker_gives_the_tables_of_a_local_run(corpus, cluster):
    client, workers = cluster

    @facetier.annotator(needs=["yaw"], signals=[facetier.SignalInfo("turn")])
    def turning(signals):
        return {"turn": abs(signals["yaw"])}

    def kill_a_worker(share):
        if share > 0.15:
            workers[0].kill()

    local = facetier.annotate_corpus(corpus, "local", plugin=turning)
    with pytest.warns(UserWarning, match=r"bad.mp4: is not a video"):
        spread = facetier.annotate_corpus(
            corpus, "spread", client=client, plugin=turning, progress=kill_a_worker
        )
    assert len(client.nthreads()) == 1
    assert len(spread.errors) == len(local.errors) == 1
    assert tables("spread") == tables("local")
    assert "turn" in pd.read_csv("spread/ben/2.signals.csv")
