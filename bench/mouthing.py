"""Mouthing recognition on GRID, through the command: trained on train/, scored on test/."""

import csv
import shutil
import statistics
import tempfile
from pathlib import Path

import numpy as np

import facetier
from footage import SENTENCE_MS, Word, encode, ffmpeg, grid_words, tier_of
from timing import Timing, timed

METHODS = ("lbp", "activity", "aam", "dct")
RATE = 16000
TIER = "mouthing@S1"


def add_noise(video: Path, words: list[Word], copy: Path, seed: int) -> None:
    """White noise with the power that the sound has within the words."""
    raw = ["-f", "f32le", "-ac", "1", "-ar", str(RATE)]
    sound = np.frombuffer(ffmpeg("-i", video, *raw, "-"), np.float32)
    spoken = np.concatenate([sound[w.start * RATE // 1000 : w.end * RATE // 1000] for w in words])
    noise = np.random.default_rng(seed).normal(0, np.sqrt(np.mean(spoken**2)), len(sound))
    streams = ["-map", "0:v", "-map", "1:a", "-c:v", "copy", "-c:a", "pcm_f32le"]
    with tempfile.TemporaryDirectory() as folder:
        noisy = Path(folder, "sound.raw")
        (sound + noise).astype(np.float32).tofile(noisy)
        encode(copy, "-i", video, *raw, "-i", noisy, *streams)


class Grid:
    """The corpus as EAFs in a folder of its own, with its sound as it is or with noise."""

    def __init__(self, build: Path, data: Path, noisy: bool = False) -> None:
        self.program = build / "bin/facetier"
        self.folder = (build / "bench/mouthing" / ("noisy" if noisy else "clean")).resolve()
        self.out = self.folder / "out"
        self.data = data
        self.trainings: dict[Path, Timing] = {}
        clips = grid_words(data)
        for seed, (clip, words) in enumerate(clips.items()):
            video = data / "grid" / clip
            if noisy:
                original, video = video, self.folder / "videos" / clip.with_suffix(".mov")
                if not video.exists():
                    add_noise(original, words, video, seed)
            tiers = [tier_of("all", words), *(tier_of(word.slot, [word]) for word in words)]
            facetier.write_eaf(self.folder / clip.with_suffix(".eaf"), tiers, video=video)
        self.test = {clip.stem: words for clip, words in clips.items() if clip.parts[0] == "test"}

    def train(self, tier: str, *options: str) -> tuple[Path, Timing]:
        model = self.folder / f"{tier}{''.join(options)}.json"
        if model not in self.trainings:
            corpus = [str(self.folder / "train"), "--tracks", str(self.folder), "--tier", tier]
            command = ["train", "mouthing", *corpus, *options]
            self.trainings[model] = timed(self.program, *command, "-o", model)
        return model, self.trainings[model]

    def annotate(self, model: Path, *options: str) -> None:
        timed(
            self.program,
            "annotate",
            self.folder / "test",
            "-o",
            self.out,
            "--model",
            model,
            *options,
        )

    def named(self, model: Path, tier: str, *options: str) -> list[tuple[Word, str]]:
        """What the model calls each given span; "" if nothing."""
        self.annotate(model, "--mouthing-spans", tier, *options)
        pairs = []
        for clip, words in self.test.items():
            with (self.out / f"{clip}.events.csv").open() as table:
                rows = [row for row in csv.DictReader(table) if row["tier"] == "mouthing"]
            said = {int(row["start_ms"]): row["value"] for row in rows}
            pairs += [(w, said.get(w.start, "")) for w in words if tier in ("all", w.slot)]
        return pairs

    def accuracy(self, model: Path, tier: str, *options: str) -> str:
        return share([word.text == said for word, said in self.named(model, tier, *options)])

    def finding(self, model: Path, tier: str) -> str:
        self.annotate(model)
        scores = []
        for overlap in (0, 0.5):
            matched = events = 0
            for clip in self.test:
                eaf = self.out / f"{clip}.eaf"
                report = facetier.agree(eaf, eaf, tier={tier: TIER}, min_overlap=overlap).details
                matched += report["tiers"][0]["matched"]
                events += report["tiers"][0]["events_a"] + report["tiers"][0]["events_b"]
            scores.append(2 * matched / events)
        return f"F1 {scores[0]:.3f}, and {scores[1]:.3f} with half overlapping"


def share(outcomes: list[bool]) -> str:
    return f"{100 * statistics.mean(outcomes):.1f}%"


def lips(grid: Grid) -> None:
    for tier in ("colour", "digit", "all"):
        model, timing = grid.train(tier, "--no-sound")
        print(f"{tier}: trained in {timing.cpu:.0f} s of CPU time, {timing.megabytes:.0f} MB")
        pairs = grid.named(model, "all")
        known = [w.text == said for w, said in pairs if tier in ("all", w.slot)]
        others = [said == "" for w, said in pairs if tier not in ("all", w.slot)]
        print(f"  given spans: {share(known)}")
        print(f"  finding: {grid.finding(model, tier)}", flush=True)
        if not others:
            continue
        print(f"  other words left unlabelled: {share(others)}")
        for method in METHODS:
            alone, _ = grid.train(tier, "--method", method)
            print(f"  {method} alone: {grid.accuracy(alone, tier)}", flush=True)


def sound(clean: Grid, noisy: Grid) -> None:
    model, timing = noisy.train("all")
    print(timing.output, f"in {timing.cpu:.0f} s of CPU time, {timing.megabytes:.0f} MB")
    print(f"at 0 dB, the tuned weight: {noisy.accuracy(model, 'all')}")
    for weight in (0, 0.2, 0.4, 0.6, 0.8, 1):
        setting = ("--set", f"mouthing.sound_weight={weight}")
        print(f"  weight {weight}: {noisy.accuracy(model, 'all', *setting)}", flush=True)

    model, _ = clean.train("all")
    print(f"clean sound: {clean.accuracy(model, 'all')}")
    print(f"trained clean, used at 0 dB: {noisy.accuracy(model, 'all')}")
    print(f"  sound alone: {noisy.accuracy(model, 'all', '--set', 'mouthing.sound_weight=1')}")


def joined(grid: Grid, count: int) -> tuple[Path, list[Word]]:
    """The first test sentences end to end, each of 75 frames, and their words."""
    clips = list(grid.test)[:count]
    video = grid.folder / f"joined{count}.mp4"
    inputs = [part for clip in clips for part in ("-i", grid.data / f"grid/test/{clip}.mp4")]
    parts = "".join(
        f"[{i}:v]tpad=stop=2:stop_mode=clone,trim=end_frame=75[v{i}];[{i}:a]apad,atrim=0:3[a{i}];"
        for i in range(count)
    )
    order = "".join(f"[v{i}][a{i}]" for i in range(count))
    encode(video, *inputs, "-filter_complex", f"{parts}{order}concat=n={count}:a=1", "-crf", 18)
    return video, [w.later(SENTENCE_MS * i) for i, c in enumerate(clips) for w in grid.test[c]]


def cost(grid: Grid) -> None:
    runs: dict[str, list[str | Path]] = {"no model": []}
    for tier, *options in (("colour", "--no-sound"), ("all", "--no-sound"), ("all",)):
        runs[" ".join([tier, *options])] = ["--model", grid.train(tier, *options)[0]]
    clips = [grid.data / f"grid/test/{clip}.mp4" for clip in list(grid.test)[:20]]
    large = sorted((grid.data / "signing/gsl-mouthing").glob("*.mp4"))[:4]
    out = grid.folder / "timed"

    def least_time(inputs: list[Path], model: list[str | Path], stale: Path, rounds: int) -> float:
        times = []
        for _ in range(rounds):
            shutil.rmtree(stale, ignore_errors=True)
            times.append(timed(grid.program, "annotate", *inputs, "-o", out, *model).cpu)
        return min(times)

    # Tracking varies more than recognition takes, so the difference is timed from saved tracks.
    for name, inputs in (
        ("one clip", clips[:1]),
        ("20 clips", clips),
        ("one minute", [joined(grid, 20)[0]]),
        ("4 clips of 1080p", large),
    ):
        whole = least_time(inputs, [], out, 2)
        times = {
            run: least_time(inputs, model, out / ".facetier/done", 4) for run, model in runs.items()
        }
        plain = times.pop("no model")
        added = ", ".join(f"{run} {(cpu - plain) / whole:+.0%}" for run, cpu in times.items())
        print(f"{name}: {whole:.2f} s of CPU time; {added}", flush=True)


def main(build: Path, data: Path) -> None:
    grid = Grid(build, data)
    lips(grid)
    sound(grid, Grid(build, data, noisy=True))
    cost(grid)
