"""The results of annotating, as arrays and objects."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import NDArray

from facetier import _core
from facetier._calling import PathLike, Progress
from facetier._errors import InputsFailed
from facetier._landmarks import Landmarks
from facetier._tiers import Tier, tiers_of
from facetier.commands import AnnotateOptions

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Signer:
    """One signer in one recording."""

    file: Path
    name: str
    time_ms: NDArray[np.int64] = field(repr=False)
    #: A value for each frame; NaN where it is unknown.
    signals: dict[str, NDArray[np.float32]] = field(repr=False)
    tiers: dict[str, Tier] = field(repr=False)
    _faces: tuple[Path, str, str] = field(repr=False)

    def landmarks(self) -> Landmarks:
        """Read from the saved tracks. An hour at 50 frames a second takes 310 MB."""
        return Landmarks(self.time_ms, _core.read_landmarks(*self._faces)[1])

    def signals_frame(self) -> "pd.DataFrame":
        """The signer's rows of NAME.signals.csv."""
        import pandas as pd

        return pd.DataFrame({"time_ms": self.time_ms, "signer": self.name, **self.signals})

    def events_frame(self) -> "pd.DataFrame":
        """The signer's rows of NAME.events.csv."""
        import pandas as pd

        frame = pd.concat([tier.to_frame() for tier in self.tiers.values()], ignore_index=True)
        frame.insert(0, "signer", self.name)
        return frame


def analyse(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    progress: Progress | None = None,
    **options: Unpack[AnnotateOptions],
) -> list[Signer]:
    """Like `annotate`, but give each input's signers in place of the EAF and the tables.

    The tracks are still kept in `output`, so a second call takes a moment.
    """
    found, cautions, errors = _core.analyse(
        {"inputs": inputs, "output": output, **options}, progress
    )
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    signers = [
        Signer(file, name, times, signals, tiers_of(tiers), faces)
        for file, name, times, signals, tiers, faces in found
    ]
    if errors:
        raise InputsFailed(errors, signers)
    return signers
