"""Bots without a `bot.toml`: folders laid out as starter kits are, with a `MyBot` in one of four languages."""

import re
import shlex
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from spielleiter.core.errors import printable
from spielleiter.core.game import AnyGame
from spielleiter.core.support.files import plain_spacing, read_bytes
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.extraction import MAX_BYTES, is_clutter
from spielleiter.match.sources.manifest import MANIFEST, PYTHON_VARIABLE, Manifest, read_manifest

_MAIN = "MyBot"
# These beside a source file of any name leave no doubt that it is the bot.
_DATA_SUFFIXES = {".bat", ".csv", ".json", ".md", ".npy", ".npz", ".pdf", ".txt", ".h", ".hpp", ".class"}
_MISNAMED_MANIFEST = re.compile(r"bot\.toml(\.txt|\.toml)?", re.IGNORECASE)
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?', re.DOTALL)
# By default the first heap is a share of the machine's memory, which can be more than the sandbox allows.
_JAVA_HEAP = "-Xms32m"
# Only comments stand before the line that names the package.
_JAVA_HEAD_BYTES = 16384


def manifest_of(game: AnyGame, folder: Path, name: str) -> Manifest:
    """The folder's `bot.toml`, or the one that its layout stands for. `name` is the folder's in messages."""
    if (folder / MANIFEST).is_file():
        return read_manifest(folder)
    entries = entries_of(folder)
    for entry in entries:
        if _MISNAMED_MANIFEST.fullmatch(entry.name):
            raise BadBot.of(messages.MISNAMED_MANIFEST, found=entry.name)
    mains = main_files(game, folder)
    if len(mains) > 1:
        raise BadBot.of(messages.AMBIGUOUS, name=name, mains=listed(mains, folder))
    if not mains:
        known = ", ".join(_MAIN + suffix for suffix in KITS)
        raise BadBot.of(messages.NO_BOT, name=name, mains=known, found=listed(entries, folder) or messages.NOTHING)
    return KITS[mains[0].suffix.lower()](game, folder, mains[0].relative_to(folder))


def holds_bot(game: AnyGame, folder: Path, *, any_name: bool = True) -> bool:
    """Without `any_name`, a main file counts only if it is named as in the kits."""
    mains = [path for path in main_files(game, folder) if any_name or path.stem.lower() == _MAIN.lower()]
    return bool(mains) or any(_MISNAMED_MANIFEST.fullmatch(entry.name) for entry in entries_of(folder))


def entries_of(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not (path.name.startswith(".") or is_clutter(path.name)))


def sources_in(folder: Path) -> list[Path]:
    return [path for path in entries_of(folder) if path.suffix.lower() in KITS and path.is_file()]


def main_files(game: AnyGame, folder: Path) -> list[Path]:
    sources = sources_in(folder)
    if mains := [path for path in sources if path.stem.lower() == _MAIN.lower()]:
        return mains
    if not sources:
        found = sorted(path for path in folder.glob(f"*/**/{_MAIN}.java") if path.is_file())
        return [path for path in found if _java_package(path) == list(path.parent.relative_to(folder).parts)]
    if len(sources) > 1:
        return []
    if game.kit_folder and uses_kit(read_bytes(sources[0], MAX_BYTES), game.kit_folder):
        return sources
    others = [path for path in entries_of(folder) if path not in sources and path.name != game.kit_folder]
    return sources if all(path.suffix.lower() in _DATA_SUFFIXES for path in others) else []


def listed(paths: list[Path], folder: Path) -> str:
    names = [path.relative_to(folder).as_posix()[:40] for path in paths[:8]]
    return printable(", ".join(names) + (", …" if len(paths) > 8 else ""))


def main_name(suffix: str, content: bytes) -> str:
    """The name under which a lone source file is kept, since browsers and people rename files."""
    return (_java_class(_code(content)) if suffix == ".java" else _MAIN) + suffix


def uses_kit(content: bytes, kit_folder: str) -> bool:
    """Whether a source file imports the starter kit's library."""
    name = re.escape(kit_folder)
    imports = rf"""^[ \t]*(?:(?:import(?: static)?|from) +{name}\b|# *include *"{name}/)"""
    return bool(re.search(rf"""{imports}|(?:require\(|from )['"]\./{name}\b""", _text(content), re.MULTILINE))


def _text(content: bytes) -> str:
    return plain_spacing(content.decode("utf-8", "replace"))


def _code(content: bytes) -> str:
    """C++ or Java without its comments and strings."""
    return _COMMENT_OR_STRING.sub(" ", _text(content))


def _sources(folder: Path, suffix: str) -> dict[Path, bytes]:
    names = sorted(path.relative_to(folder) for path in folder.rglob(f"*{suffix}") if path.is_file())
    wanted = [name for name in names if not any(is_clutter(part) or part == "CMakeFiles" for part in name.parts)]
    return {name: read_bytes(folder / name, MAX_BYTES) for name in wanted}


def _argument(path: Path | str) -> str:
    return shlex.quote(f"./{path}")


def _python(game: AnyGame, folder: Path, main: Path) -> Manifest:
    api = game.python_bots()
    on_api = api and api.is_used_by(_text(read_bytes(folder / main, MAX_BYTES)))
    arguments = api.command(main, {}) if api and on_api else [sys.executable, "-u", f"./{main.name}"]
    # The interpreter's path is another one on each machine of a cluster.
    words = [f'"${PYTHON_VARIABLE}"' if word == sys.executable else shlex.quote(word) for word in arguments]
    return Manifest(" ".join(words))


def _javascript(game: AnyGame, folder: Path, main: Path) -> Manifest:
    return Manifest(f"node {_argument(main.name)}", needs=("node",))


def _cpp(game: AnyGame, folder: Path, main: Path) -> Manifest:
    if (folder / "CMakeLists.txt").is_file():
        # CMake 4 refuses the old version that kits ask for, unless it is given a newer one.
        configure = "cmake -S . -B .build -Wno-deprecated --no-warn-unused-cli -DCMAKE_POLICY_VERSION_MINIMUM=3.5"
        collect = f"{{ test -f {_MAIN} || cp .build/{_MAIN} .; }} && rm -r .build"
        build = f"rm -rf {_MAIN} .build && {configure} && cmake --build .build && {collect}"
        return Manifest(f"./{_MAIN}", build=build, needs=("c++", "cmake", "make"))
    # Another file with a `main` is another bot, such as an older version.
    parts = [name for name, data in _sources(folder, ".cpp").items() if not re.search(r"\bmain *\(", _code(data))]
    files = " ".join(map(_argument, [name for name in parts if name != main]))
    compiler = f"c++ -std=c++20 -O2 -pthread -I. {f'-I{game.kit_folder} ' if game.kit_folder else ''}-o {_MAIN}"
    return Manifest(f"./{_MAIN}", build=f"{compiler} -x c++ {_argument(main.name)} {files}".strip(), needs=("c++",))


def _java(game: AnyGame, folder: Path, main: Path) -> Manifest:
    package, sources = _java_package(folder / main), _sources(folder, ".java")
    # Up to Java 17, Windows' editors and its compiler agree on Windows-1252.
    is_utf_8 = all(data.decode("utf-8", "replace").encode() == data for data in sources.values())
    compiler = f"javac -J{_JAVA_HEAP} -encoding {'UTF-8' if is_utf_8 else 'Cp1252'} -Xprefer:source -cp . -d ."
    # The compiler finds a package's other classes only in the folder of that name.
    beside = [name for name in sources if package and name.parent == main.parent and name != main]
    files = [main, *(name for name in beside if not re.search(r"\bvoid\s+main\b", _code(sources[name])))]
    command = f"java {_JAVA_HEAP} -cp . {shlex.quote('.'.join([*package, main.stem]))}"
    return Manifest(command, build=f"{compiler} {' '.join(map(_argument, files))}", needs=("javac", "java"))


def _java_package(source: Path) -> list[str]:
    with source.open("rb") as file:
        found = re.search(r"\bpackage\s+([\w.]+)\s*;", _code(file.read(_JAVA_HEAD_BYTES)))
    return found[1].split(".") if found else []


def _java_class(code: str) -> str:
    """The public class, whose name the file must have, or else the outer class that holds `main`."""
    depth, outer, with_main = 0, _MAIN, _MAIN
    declaration = r"\b(public\s+(?:final\s+|abstract\s+)?)?class\s+(\w{1,60})\b"
    for found in re.finditer(rf"'\\?.'|[{{}}]|{declaration}|\bvoid\s+main\b", code):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[2] and depth == 0:
            if found[1]:
                return found[2]
            outer = found[2]
        elif found[0].startswith("void"):
            with_main = outer
    return with_main


# Each is given the bot's folder, and the main file's path in it.
KITS: Mapping[str, Callable[[AnyGame, Path, Path], Manifest]] = {
    ".py": _python,
    ".cpp": _cpp,
    ".java": _java,
    ".js": _javascript,
}
