"""Annotating a corpus on a Dask cluster."""

import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from facetier import _core
from facetier._calling import PathLike, Progress, Report, report_of
from facetier._errors import UsageError
from facetier.commands import AnnotateOptions

if TYPE_CHECKING:
    from distributed import Client


def annotate_corpus(
    inputs: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    client: "Client | None" = None,
    progress: Progress | None = None,
    **options: Unpack[AnnotateOptions],
) -> Report:
    """Like `annotate`, on the workers of a `dask.distributed` client, or with none on this machine.

    All workers must see the files under the same paths. Each recording takes one worker thread,
    unless `threads` says more. An input that fails gives a warning, and is in the report's `errors`
    and in quality.csv.
    """
    keywords = {"inputs": inputs, "output": out, **options}
    if client is None:
        report = report_of(_core.run("annotate", keywords, progress, None))
    else:
        keywords = _with_absolute_paths(keywords)
        report = report_of(_core.conclude(keywords, _run_steps(client, keywords, progress)))
    for error in report.errors:
        warnings.warn(error, stacklevel=2)
    return report


def _with_absolute_paths(keywords: dict[str, Any]) -> dict[str, Any]:
    """A worker has a current folder of its own."""

    def absolute(value: Any) -> Any:
        if isinstance(value, str | os.PathLike):
            return Path(value).absolute() if os.fspath(value) else value
        return [absolute(item) for item in value] if isinstance(value, Iterable) else value

    (annotate,) = (one for one in _core.describe_commands() if one["name"] == "annotate")
    paths = {o["keyword"] for o in annotate["options"] if o["type"].startswith(("Path", "Plugins"))}
    return {
        key: absolute(value) if key in paths else [*value] if isinstance(value, Iterator) else value
        for key, value in keywords.items()
    }


def _step(name: str, build: str, *arguments: Any) -> bytes:
    if build != _core.build:
        raise UsageError(f"a worker has facetier {_core.build}, and the client {build}")
    result: bytes = getattr(_core, name)(*arguments)
    return result


def _run_steps(
    client: "Client", keywords: dict[str, Any], progress: Progress | None
) -> list[bytes]:
    """Every step can be done twice, so Dask may repeat those of a worker that was lost."""
    from distributed import KilledWorker, as_completed

    tasks, pools = _core.plan(keywords)
    shared = {key: value for key, value in keywords.items() if key != "inputs"}
    shared["threads"] = keywords.get("threads") or 1
    signers: list[list[str]] = [[] for _ in tasks]
    for signer, numbers in pools.items():
        for number in numbers:
            signers[number].append(signer)
    untracked = {signer: len(numbers) for signer, numbers in pools.items()}
    profiles: dict[str, bytes] = {}
    running: Any = as_completed(loop=client.loop)
    steps: dict[Any, tuple[str, Any]] = {}

    def start(name: str, subject: int | str, *arguments: Any, priority: int = 1) -> None:
        step = client.submit(
            _step, name, _core.build, shared, *arguments, pure=False, priority=priority
        )
        steps[step] = name, subject
        running.add(step)

    def write_if_ready(number: int) -> None:
        if all(signer in profiles for signer in signers[number]):
            start("write", number, tasks[number], [profiles[one] for one in signers[number]])

    def after_tracking(number: int) -> None:
        write_if_ready(number)
        for signer in signers[number]:
            untracked[signer] -= 1
            if untracked[signer] == 0:
                start("pool", signer, signer, [tasks[member] for member in pools[signer]])

    try:
        for number, task in enumerate(tasks):
            start("track", number, task, priority=0)
        for done, step in enumerate(running, 1):
            name, subject = steps.pop(step)
            try:
                result = step.result()
            except KilledWorker:
                cause = "each worker that tried it died; it may need more memory"
                pooling = name == "pool"
                result = (
                    _core.no_profile(subject, cause)
                    if pooling
                    else _core.fail(tasks[subject], cause)
                )
            if name == "pool":
                profiles[subject] = result
                for number in pools[subject]:
                    write_if_ready(number)
            else:
                tasks[subject] = result
                if name == "track":
                    after_tracking(subject)
            if progress is not None:
                progress(done / (2 * len(tasks) + len(pools)))
    finally:
        client.cancel(list(steps))
    return list(tasks)
