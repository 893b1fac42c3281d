import ast

import pytest

from spielleiter.jit import imports
from spielleiter.jit.imports import with_dependencies
from tests.support import ROOT

SPELLINGS = [
    "from spielleiter.game.inner import f",
    "from spielleiter.game.inner import f as g, h",
    "from spielleiter.game.inner import *",
    "import spielleiter.game.inner",
    "import spielleiter.game.inner as other",
    "import os, spielleiter.game.inner",
    "from spielleiter.game import inner",
    "from spielleiter.game import constant, inner as other",
    "from . import inner",
    "from .inner import f",
    "from.inner import(f)",
    "from ..game.inner import f",
    "from spielleiter.game import (\n    constant,  # (a comment)\n    inner,\n)",
    "from spielleiter.game \\\n    import constant, \\\n    inner",
    "from spielleiter.game import (\r\n    inner,\r\n)\r\n",
    "def g():\n    from spielleiter.game.inner import f",
    "try:\n\timport spielleiter.game.inner\nexcept ImportError:\n\tpass",
    "if True: from .inner import f",
    "import os; from .inner import f  # Why.",
    '"""Prose:\nimport spielleiter\'s (parts.\n"""\nfrom .inner import f',
    "from spielleiter.game.folder import f",
    "from spielleiter.game import folder",
    "import spielleiter.game.folder.empty",
    "from .between import f",
]


@pytest.fixture
def game(tmp_path, monkeypatch):
    """A package in which `folder/__init__.py` and `between.py` import `inner.py`."""
    package = tmp_path / "spielleiter"
    (package / "game/folder").mkdir(parents=True)
    sources = dict.fromkeys(["__init__", "inner", "unrelated", "folder/empty"], "")
    sources |= {"folder/__init__": "from ..inner import f", "between": "from .inner import f\nfrom . import outer"}
    for name, source in sources.items():
        (package / f"game/{name}.py").write_text(source)
    monkeypatch.setattr(imports, "PACKAGE", package)
    return package / "game"


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_an_import_is_followed_and_nothing_else(game, spelling):
    ast.parse(spelling)
    (game / "outer.py").write_bytes(spelling.encode())
    found = with_dependencies(game / "outer.py")
    assert game / "inner.py" in found
    assert game / "unrelated.py" not in found


def test_the_kernel_depends_on_no_bot_and_the_simple_bots_not_on_admirals_code():
    lumen = imports.PACKAGE / "lumen"
    kernel, dispatch = (with_dependencies(lumen / name) for name in ("engine/kernel.py", "bots/dispatch.py"))
    assert {path.parent.name for path in kernel} == {"engine", "jit", "lumen"}
    assert not {lumen / "game.py", lumen / "state.py", lumen / "bots/admiral/round.py"} & (kernel | dispatch)


def test_only_jit_imports_numba_or_llvmlite():
    users = set()
    for path in (ROOT / "src/spielleiter").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [one.name for one in node.names]
                if {name.partition(".")[0] for name in names} & {"numba", "llvmlite"}:
                    users.add(path.parent.name)
    assert users == {"jit"}
