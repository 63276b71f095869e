"""Annotates the head and face in sign-language video.

Each command is a function with the command's options as keywords. `analyse` gives signals,
landmarks and tiers as objects, and `annotate_corpus` spreads a corpus over a Dask cluster.
"""

from facetier import _core
from facetier._analysis import Signer as Signer
from facetier._analysis import analyse as analyse
from facetier._annotator import Annotator as Annotator
from facetier._annotator import Parameter as Parameter
from facetier._annotator import Patch as Patch
from facetier._annotator import SignalInfo as SignalInfo
from facetier._annotator import TierInfo as TierInfo
from facetier._annotator import VectorInfo as VectorInfo
from facetier._annotator import annotator as annotator
from facetier._calling import Report as Report
from facetier._corpus import annotate_corpus as annotate_corpus
from facetier._errors import FileError as FileError
from facetier._errors import InputsFailed as InputsFailed
from facetier._errors import UsageError as UsageError
from facetier._landmarks import Landmarks as Landmarks
from facetier._landmarks import read_landmarks as read_landmarks
from facetier._tiers import Event as Event
from facetier._tiers import Tier as Tier
from facetier._tiers import read_eaf as read_eaf
from facetier._tiers import write_eaf as write_eaf
from facetier.commands import *  # noqa: F403

__version__ = _core.version

#: What to give CMake as CMAKE_PREFIX_PATH, to build a plugin for this installation.
cmake_prefix_path = _core.program().parent.parent
