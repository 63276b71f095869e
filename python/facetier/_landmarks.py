"""The tracked points of a face."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from facetier import _core
from facetier._calling import PathLike
from facetier._errors import UsageError

if TYPE_CHECKING:
    import pandas as pd

REGIONS: dict[str, slice] = _core.regions()


@dataclass(frozen=True, eq=False)
class Landmarks:
    """In the picture's pixels: x right, y down, z away from the camera. NaN with the face lost.

    Behind a hand they are the tracker's guess; the tiers say when that is.
    """

    time_ms: NDArray[np.int64]
    #: Frames by 144 points by x, y and z.
    points: NDArray[np.float32]

    def region(self, name: str) -> NDArray[np.float32]:
        """The points of "left_brow", "inner_lips"... Left and right are the signer's own."""
        if name not in REGIONS:
            raise UsageError(f"there is no region {name!r}; there are {', '.join(REGIONS)}")
        return self.points[:, REGIONS[name]]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each frame, with columns such as left_brow_0_x."""
        import pandas as pd

        names = [
            f"{name}_{point}_{axis}"
            for name, region in REGIONS.items()
            for point in range(region.stop - region.start)
            for axis in "xyz"
        ]
        frame = pd.DataFrame(self.points.reshape(len(self.points), -1), columns=names)
        frame.insert(0, "time_ms", self.time_ms)
        return frame


def read_landmarks(tracks: PathLike, signer: str = "S1") -> Landmarks:
    """One signer's landmarks from a NAME.tracks, in the video's own time."""
    return Landmarks(*_core.read_landmarks(tracks, signer, ""))
