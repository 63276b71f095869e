"""The folders of the one library use only those below them, as docs/architecture.md says."""

import re

from support import SOURCE

BASE = {"models", "core"}
PARTS = {"annotators", "mouthing", "formats", "analysis", "preview"}
MAY_USE = {
    "models": set(),
    "core": BASE,
    **dict.fromkeys(PARTS, BASE),
    "mouthing": BASE | {"analysis"},
    "corpus": BASE | PARTS,
    "commands": BASE | PARTS | {"corpus"},
    "cli": BASE | {"commands"},
}


def sources(*folders):
    files = [
        f for name in folders for f in (SOURCE / name).rglob("*") if f.suffix in (".h", ".cpp")
    ]
    assert files
    return {f.relative_to(SOURCE).as_posix(): f.read_text(encoding="utf-8") for f in files}


def test_includes_go_one_way():
    for folder, allowed in MAY_USE.items():
        for name, text in sources(folder).items():
            assert set(re.findall(r'#include "(\w+)/', text)) <= allowed | {folder}, name


def test_one_file_knows_the_system():
    knowing = [
        name
        for name, text in sources(*MAY_USE, "python").items()
        if re.search(r"_WIN32|__APPLE__|__linux__|<unistd.h>|<windows.h>", text)
    ]
    assert sorted(knowing) == ["core/base/platform.cpp", "core/base/platform.h"]
