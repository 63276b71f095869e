"""Running a command, and what comes back."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facetier import _core
from facetier._errors import InputsFailed

PathLike = str | os.PathLike[str]
#: "0:01.5-0:04", or a start and an end in milliseconds.
Span = str | tuple[int, int]
#: A dict, or "A=B" as on the command line.
Pairs = Mapping[str, str | float] | str | Iterable[str]
Progress = Callable[[float], object]
Receive = Callable[[dict[str, Any]], object]


@dataclass(frozen=True)
class Report:
    """What a command did. Printed, it reads as on the command line."""

    text: str
    files: list[Path]
    #: The figures behind the text.
    details: Any = field(repr=False)
    #: One for each input that failed.
    errors: list[str]

    def __str__(self) -> str:
        return self.text


def report_of(fields: tuple[Any, ...]) -> Report:
    text, files, details, errors = fields
    return Report(text, files, json.loads(details or "{}"), errors)


def run(
    command: str,
    keywords: dict[str, Any],
    progress: Progress | None = None,
    receive: Receive | None = None,
) -> Report:
    emit = None if receive is None else lambda line: receive(json.loads(line))
    report = report_of(_core.run(command, keywords, progress, emit))
    if report.errors:
        raise InputsFailed(report.errors, report)
    return report
