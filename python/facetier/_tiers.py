"""Tiers as plain objects, and ELAN files of them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from facetier import _core
from facetier._calling import PathLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(slots=True)
class Event:
    """One annotation. It includes its start and not its end."""

    start_ms: int
    end_ms: int
    value: str
    confidence: float | None = None
    measures: dict[str, float] = field(default_factory=dict)
    #: "machine" if nobody has judged it, "accepted", "changed", or a person's "own".
    provenance: str = field(default="own", compare=False)


@dataclass
class Tier:
    """Events in order of time."""

    name: str
    events: list[Event] = field(default_factory=list)
    participant: str = ""

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each event, with a column for each measure."""
        import pandas as pd

        events = pd.DataFrame(
            [(self.name, e.start_ms, e.end_ms, e.value, e.confidence) for e in self],
            columns=["tier", "start_ms", "end_ms", "value", "confidence"],
        ).astype({"start_ms": "int64", "end_ms": "int64", "confidence": "float64"})
        return events.join(pd.DataFrame([event.measures for event in self]))


class _Tiers(dict[str, Tier]):
    def __missing__(self, name: str) -> Tier:
        raise KeyError(f"there is no tier {name!r}; there are {', '.join(self)}")


def tiers_of(fields: Iterable[tuple[Any, ...]]) -> dict[str, Tier]:
    return _Tiers(
        (name, Tier(name, [Event(*event) for event in events], participant))
        for name, events, participant in fields
    )


def read_eaf(file: PathLike) -> dict[str, Tier]:
    """Every tier of an ELAN file, by name. An annotation that refers to another has its times."""
    return tiers_of(_core.read_eaf(file))


def write_eaf(
    file: PathLike,
    tiers: Iterable[Tier] | Mapping[str, Tier],
    *,
    base: PathLike | None = None,
    video: PathLike | None = None,
) -> None:
    """Write tiers as an ELAN file. It replaces only an unedited file that this function wrote.

    Args:
        base: An EAF to copy whole, with the tiers added. It is not changed.
        video: A video to link.
    """
    listed = tiers.values() if isinstance(tiers, Mapping) else tiers
    _core.write_eaf(file, listed, os.fspath(base or ""), os.fspath(video or ""))
