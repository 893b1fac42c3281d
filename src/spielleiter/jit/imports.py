"""Finds the source files that a module imports, for the cache key of its compiled code."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# `core` lies below `jit`, so it has no compiled code. Compiled code must not take constants from it.
_IGNORED = PACKAGE / "core"
# An import statement, at the start of a line or after `;` or `:`. Parsing whole modules would slow every start.
_STATEMENT = re.compile(
    rb"""[\n;:][ \t]*+(
        (?:from\b(?:[\w. \t]|\\\r?\n)+?)? \bimport\b
        (?: [^\n;\#(\\]++ | \\\r?\n | \( (?:\#.*+|[^)\#]++)*+ \) )++
    )""",
    re.VERBOSE,
)


@cache
def source_of(module: Path) -> bytes:
    return module.read_bytes()


def with_dependencies(module: Path) -> set[Path]:
    """The module, and the files that it imports from this package or relatively, directly or through others."""
    found, waiting = {module}, [module]
    while waiting:
        new = _direct_imports(waiting.pop()) - found
        found |= new
        waiting += new
    return found


@cache
def _direct_imports(module: Path) -> frozenset[Path]:
    statements = _STATEMENT.findall(b"\n" + source_of(module))
    ours = [text for text in statements if PACKAGE.name.encode() in text or b"." in text.partition(b"import")[0]]
    return frozenset(file for text in ours for file in _files_named(text, module) if file)


def _files_named(statement: bytes, module: Path) -> Iterator[Path | None]:
    try:
        node = ast.parse(statement).body[0]
    except SyntaxError:  # Prose in a comment or a string.
        return
    if isinstance(node, ast.Import):
        for parts in (alias.name.split(".") for alias in node.names):
            if parts[0] == PACKAGE.name:  # `import a.b` gives access to `a` too.
                yield from (_file_of(PACKAGE, *parts[1:end]) for end in range(1, len(parts) + 1))
    elif isinstance(node, ast.ImportFrom):
        parts = node.module.split(".") if node.module else []
        if not node.level and parts[0] != PACKAGE.name:
            return
        folder = module.parents[node.level - 1] if node.level else PACKAGE.parent
        file = _file_of(folder, *parts)
        yield file
        if file is None or file.name == "__init__.py":  # The names may be modules.
            yield from (_file_of(folder, *parts, alias.name) for alias in node.names)


@cache
def _file_of(folder: Path, *parts: str) -> Path | None:
    path = folder.joinpath(*parts)
    if path.is_relative_to(_IGNORED):
        return None
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)
