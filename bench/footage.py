"""The benchmarks' inputs, which are made once from the evaluation data."""

import csv
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from facetier import Event, Tier, write_eaf

RATE = 25
SENTENCE_MS = 3000
H264 = ("-preset", "veryfast", "-pix_fmt", "yuv420p")


def ffmpeg(*arguments: object) -> bytes:
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def encode(output: Path, *arguments: object) -> Path:
    """Runs FFmpeg, unless an earlier run made the file."""
    if not output.exists():
        output.parent.mkdir(parents=True, exist_ok=True)
        partial = output.with_stem("partial")
        ffmpeg(*arguments, partial)
        partial.replace(output)
    return output


def end_to_end(output: Path, clips: list[Path], *arguments: object) -> Path:
    """Joins clips of one size and codec."""
    listing = output.with_suffix(".txt")
    listing.parent.mkdir(parents=True, exist_ok=True)
    listing.write_text("".join(f"file '{clip}'\n" for clip in clips), "utf-8")
    return encode(output, "-f", "concat", "-safe", 0, "-i", listing, *arguments)


def unmarked(amplified: Path, copy: Path) -> Path:
    """facetier refuses to analyse a video whose metadata says that it is amplified."""
    ffmpeg("-i", amplified, "-c", "copy", "-map_metadata", -1, copy)
    return copy


@dataclass
class Word:
    slot: str
    start: int
    end: int
    text: str

    def later(self, by: int) -> "Word":
        return Word(self.slot, self.start + by, self.end + by, self.text)


def grid_words(data: Path) -> dict[Path, list[Word]]:
    """By each clip's path in GRID's folder."""
    clips: dict[Path, list[Word]] = {}
    with (data / "grid/labels.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            word = Word(row["slot"], int(row["start_ms"]), int(row["end_ms"]), row["word"])
            clips.setdefault(Path(row["clip"]), []).append(word)
    return clips


def tier_of(name: str, words: list[Word]) -> Tier:
    return Tier(name, [Event(word.start, word.end, word.text) for word in words])


class Footage:
    def __init__(self, build: Path, data: Path) -> None:
        self.folder = build / "footage"
        self.data = data

    def minute_of(self, signing_set: str, *encoding: str) -> Path:
        """A set's clips, joined and repeated to fill a minute at 30 frames a second."""
        clips = sorted((self.data / "signing" / signing_set).glob("*.mp4"))
        clips = (clips * 12)[: max(len(clips), 12)]
        inputs = [argument for clip in clips for argument in ("-i", clip)]
        joining = ["-filter_complex", f"concat=n={len(clips)},fps=30", "-frames:v", 1800, "-an"]
        return encode(self.folder / f"{signing_set}.mp4", *inputs, *joining, *H264, *encoding)

    def signs(self) -> Path:
        """A minute of French signs at 640 x 480, which the other signing inputs are made from."""
        clips = sorted((self.data / "signing/lsf").glob("elix_*.webm"))
        even = ["-vf", f"scale=640:480,setsar=1,setpts=N/{RATE}/TB", "-r", RATE, "-t", 60, "-an"]
        return end_to_end(self.folder / "signs.mp4", clips * 2, *even, *H264)

    def _from_signs(self, name: str, seconds: int, graph: str, *encoding: object) -> Path:
        arguments = ["-i", self.signs(), "-filter_complex", graph, "-t", seconds]
        return encode(self.folder / name, *arguments, *(encoding or H264))

    def short_clip(self) -> Path:
        return self._from_signs("short.mp4", 2, "null")

    def ten_minutes(self) -> Path:
        return end_to_end(self.folder / "ten.mp4", [self.signs()] * 10, "-c", "copy")

    def four_k(self) -> Path:
        return self._from_signs("4k.mp4", 10, "scale=2880:2160,pad=3840:2160:480")

    def interlaced(self) -> Path:
        graph = "scale=720:576,fps=50,interlace;sine"
        encoding = ["-c:v", "mpeg2video", "-flags", "+ildct+ilme", "-b:v", "6M", "-aspect", "4:3"]
        return self._from_signs("interlaced.mpg", 30, graph, *encoding)

    def two_signers(self) -> Path:
        graph = "split[a][b];[b]trim=start=20,setpts=PTS-STARTPTS,hflip[c];[a][c]hstack"
        return self._from_signs("two.mp4", 30, graph)

    def mostly_faceless(self) -> Path:
        """Three seconds of the signer, and then only hands and chest, which keep moving."""
        graph = (
            "split[a][b];[a]trim=end=3,scale=960:720,pad=1280:720:160,setsar=1[c];"
            "[b]crop=400:225:120:255,scale=1280:720,setsar=1[d];[c][d]concat"
        )
        return self._from_signs("faceless.mp4", 30, graph)

    def short_clips(self, count: int = 1000) -> Path:
        """A folder of one-second clips, in a subfolder for each of ten signers."""
        folder = self.folder / "clips"
        if not folder.exists():
            partial = folder.with_name("partial")
            partial.mkdir(exist_ok=True)
            cutting = ["-g", RATE, "-sc_threshold", 0, "-f", "segment", "-segment_time", 1]
            ffmpeg("-i", self.signs(), *H264, *cutting, "-reset_timestamps", 1, partial / "%d.mp4")
            seconds = sorted(partial.glob("*.mp4"))
            for number in range(count):
                clip = partial / f"signer{number % 10}/{number}.mp4"
                clip.parent.mkdir(exist_ok=True)
                shutil.copy(seconds[number % len(seconds)], clip)
            for second in seconds:
                second.unlink()
            partial.replace(folder)
        return folder

    def _sentences(self, minutes: int) -> list[tuple[Path, list[Word]]]:
        return (sorted(grid_words(self.data).items()) * minutes)[: minutes * 60_000 // SENTENCE_MS]

    def speech(self, minutes: int) -> Path:
        """GRID's sentences end to end, with their sound."""
        listing = self.folder / "speech.txt"
        listing.parent.mkdir(parents=True, exist_ok=True)
        clips = [self.data / "grid" / clip for clip, _ in self._sentences(minutes)]
        listing.write_text(
            "".join(f"file '{c}'\nduration {SENTENCE_MS}ms\n" for c in clips), "utf-8"
        )
        joining = ["-f", "concat", "-safe", 0, "-i", listing, "-c", "copy"]
        return encode(self.folder / f"speech{minutes}.mp4", *joining)

    def speech_eaf(self, minutes: int, eaf: Path) -> Path:
        """With the words of that video, and with every other one called focal."""
        words = [
            word.later(number * SENTENCE_MS)
            for number, (_, sentence) in enumerate(self._sentences(minutes))
            for word in sentence
        ]
        focus = [Event(w.start, w.end, ("focal", "non-focal")[i % 2]) for i, w in enumerate(words)]
        write_eaf(eaf, [tier_of("words", words), Tier("focus", focus)], video=self.speech(minutes))
        return eaf

    def large_eaf(self, eaf: Path, hour: Path) -> Path:
        """Ten tiers of 10,000 annotations."""
        tiers = [
            Tier(
                f"tier{n}", [Event(360 * i + n, 360 * i + 300, f"g{i % 50}") for i in range(10_000)]
            )
            for n in range(10)
        ]
        write_eaf(eaf, tiers, video=hour)
        return eaf
