"""A Python function as an annotator."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facetier._calling import PathLike
from facetier._errors import UsageError
from facetier._tiers import Event

Function = Callable[..., Mapping[str, Any]]


@dataclass(frozen=True)
class SignalInfo:
    """A curve with a value for each frame."""

    name: str
    unit: str = ""
    description: str = ""
    #: The usual range, for plots.
    low: float = 0
    high: float = 1
    #: A main signal is shown in ELAN.
    main: bool = True


@dataclass(frozen=True)
class TierInfo:
    name: str
    #: Each value with its description, without `unknown` and `hidden`.
    labels: Mapping[str, str]
    description: str = ""
    #: A tier of the face can be `hidden`; one of the head cannot.
    facial: bool = True
    #: The numbers that go with each event, with their descriptions.
    measures: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Patch:
    """An upright picture of a named region of the face, in each frame."""

    region: str
    width: int = 32
    height: int = 32
    colour: bool = False


@dataclass(frozen=True)
class VectorInfo:
    """Many numbers for each frame, which `train_states` can learn from."""

    name: str
    size: int
    description: str = ""


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float
    lowest: float
    highest: float
    unit: str = ""
    description: str = ""


@dataclass(frozen=True)
class Annotator:
    """A function with its declaration. `annotator` makes one."""

    function: Function
    name: str
    description: str
    needs: Sequence[str]
    signals: Sequence[SignalInfo]
    tiers: Sequence[TierInfo]
    parameters: Sequence[Parameter]
    measures: Sequence[str] = ()
    patches: Mapping[str, Patch] = field(default_factory=dict)
    vectors: Sequence[VectorInfo] = ()

    def _outputs(self, given: dict[str, Any], parameters: dict[str, float]) -> dict[str, Any]:
        """Call the function, and put what it gives into the form that the library reads."""
        times = given["time_ms"].copy()
        outputs = self.function(given, **parameters)
        names = _names(self.signals, self.tiers, self.vectors)
        if not isinstance(outputs, Mapping) or set(outputs) != set(names):
            raise ValueError(f"it must return a dict with the keys {names}")
        read: dict[str, Any] = {}
        for signal in self.signals:
            values = _each_frame(signal.name, outputs[signal.name], times).astype(np.float32)
            read[signal.name] = np.where(np.isfinite(values), values, np.float32("nan"))
        for vector in self.vectors:
            values = np.asarray(outputs[vector.name], np.float32)
            if values.shape != (len(times), vector.size):
                raise ValueError(f"{vector.name} has the shape {values.shape}, not frames by size")
            read[vector.name] = np.where(np.isfinite(values), values, np.float32("nan")).ravel()
        for tier in self.tiers:
            read[tier.name] = _numbered(tier, outputs[tier.name], times)
        return read


Plugins = PathLike | Annotator | Iterable[PathLike | Annotator]


def _names(*outputs: Sequence[SignalInfo | TierInfo | VectorInfo]) -> list[str]:
    return [output.name for kind in outputs for output in kind]


def _each_frame(name: str, output: Any, times: NDArray[np.int64]) -> NDArray[Any]:
    values = np.asarray(output)
    if values.shape != times.shape:
        raise ValueError(f"{name} has the shape {values.shape}, for {len(times)} frames")
    return values


def _numbered(
    tier: TierInfo, output: Any, times: NDArray[np.int64]
) -> tuple[NDArray[np.int64], list[Event]]:
    """A tier's events, and for each frame the number of its event, or -1."""
    numbers = np.full(len(times), -1, dtype=np.int64)
    output = output if isinstance(output, np.ndarray) else list(output)
    if all(isinstance(item, Event) for item in output):
        for number, event in enumerate(output):
            if event.end_ms <= event.start_ms or event.value not in tier.labels:
                raise ValueError(f"in {tier.name}, {event} is empty or has no declared value")
            frames = slice(*np.searchsorted(times, [event.start_ms, event.end_ms]))
            if (numbers[frames] >= 0).any():
                raise ValueError(f"in {tier.name}, {event} overlaps another event")
            numbers[frames] = number
        return numbers, list(output)
    labels = _each_frame(tier.name, output, times)
    if labels.dtype == bool and len(tier.labels) == 1:
        labels = np.where(labels, next(iter(tier.labels)), "")
    # A pandas column has NaN where it has no label, and NaN alone differs from itself.
    values = [v for v in dict.fromkeys(labels.tolist()) if v not in ("", None) and v == v]
    for number, value in enumerate(values):
        numbers[labels == value] = number
    return numbers, [Event(0, 0, value) for value in values]


def annotator(
    *,
    needs: Sequence[str] = (),
    measures: Sequence[str] = (),
    patches: Mapping[str, Patch] | None = None,
    signals: Sequence[SignalInfo] = (),
    vectors: Sequence[VectorInfo] = (),
    tiers: Sequence[TierInfo] = (),
    parameters: Sequence[Parameter] = (),
) -> Callable[[Function], Annotator]:
    """Declare a function as an annotator, to be given to any command as `plugin=`.

    It is called for each signer, with a dict of `time_ms` and the signals, measures and patches
    that it needs, and with its parameters as keywords. It returns a dict of its outputs. A signal
    is a number for each frame, and a vector a row. A tier is a list of events, or for each frame a
    label, with "" for neutral. Wherever an input is unknown, its tiers are `hidden` or `unknown`.
    """
    pictures = dict(patches or {})
    for names in [*needs, *measures, *pictures], _names(signals, tiers, vectors):
        typed = isinstance(needs, str) or isinstance(measures, str)
        if typed or not names or len(set(names)) < len(names):
            raise UsageError(
                "an annotator needs a list of signals, measures or patches, and gives signals, "
                "vectors or tiers, all of different names"
            )

    def declare(function: Function) -> Annotator:
        summary = (inspect.getdoc(function) or "").split("\n")[0]
        return Annotator(
            function,
            function.__name__,
            summary,
            needs,
            signals,
            tiers,
            parameters,
            measures,
            pictures,
            vectors,
        )

    return declare
