"""Writes the package's commands.py and _core.pyi from the compiled module's declarations."""

import importlib
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

from nanobind.stubgen import StubGen

HEADER = '''"""A function for each command. This file is made from the commands' declarations."""

from collections.abc import Iterable
from typing import TypedDict

from facetier._calling import Pairs, PathLike, Progress, Receive, Report, Span, run
from facetier._annotator import Plugins
'''


def parameter_name(option: dict[str, Any]) -> str:
    name: str = option["keyword"]
    return f"{name}_" if keyword.iskeyword(name) else name


def parameter(option: dict[str, Any]) -> str:
    typed = f"{parameter_name(option)}: {option['type']}"
    if option["required"]:
        return typed
    return f"{typed}{' | None' if option['default'] is None else ''} = {option['default']!r}"


def docstring(command: dict[str, Any]) -> str:
    helps = {parameter_name(option): option["help"] for option in command["options"]}
    if command["streams"]:
        helps["receive"] = "Takes each message as a dict"
    else:
        helps["progress"] = "Takes the share that is done, from 0 to 1"
    lines = [
        textwrap.fill(f"{name}: {text}", 96, initial_indent=" " * 8, subsequent_indent=" " * 12)
        for name, text in helps.items()
    ]
    text = f"{command['description']}.\n\n    Args:\n" + "\n".join(lines)
    return text.replace("\\", "\\\\").replace('"""', "'''")


def function(command: dict[str, Any]) -> str:
    options = command["options"]
    leading = [o for o in options if o["positional"] or o["keyword"] == "output"]
    callback = "receive: Receive" if command["streams"] else "progress: Progress | None = None"
    parameters = [
        *map(parameter, leading),
        "*",
        *(parameter(option) for option in options if option not in leading),
        callback,
    ]
    signature = "".join(f"    {one},\n" for one in parameters)
    values = "".join(f"        {o['keyword']!r}: {parameter_name(o)},\n" for o in options)
    passed = callback.split(":")[0]
    return (
        f"\n\ndef {command['name']}(\n{signature}) -> Report:\n"
        f'    """{docstring(command)}\n    """\n'
        f"    return run({command['name']!r}, {{\n{values}    }}, {passed}={passed})\n"
    )


def annotate_keywords(command: dict[str, Any]) -> str:
    fields = "".join(
        f"    {option['keyword']}: {option['type']} | None\n"
        for option in command["options"]
        if option["keyword"] not in ("inputs", "output")
    )
    return f"\n\nclass AnnotateOptions(TypedDict, total=False):\n{fields}"


def main(package: Path) -> None:
    # The package itself cannot be imported before this has run.
    sys.path.insert(0, str(package))
    core = importlib.import_module("_core")
    commands = {command["name"]: command for command in core.describe_commands()}
    (package / "commands.py").write_text(
        f"{HEADER}\n__all__ = {list(commands)!r}\n"
        + annotate_keywords(commands["annotate"])
        + "".join(map(function, commands.values())),
        encoding="utf-8",
    )
    stub = StubGen(core, quiet=True)
    stub.put(core)
    (package / "_core.pyi").write_text(stub.get(), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
