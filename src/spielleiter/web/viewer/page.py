"""One HTML page that holds its scripts, styles, fonts and data."""

import gzip
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from spielleiter.core.codec import Json
from spielleiter.core.errors import printable
from spielleiter.core.support.templates import template_environment

STATIC = Path(__file__).resolve().with_name("static")
# A server sends these with a page. The page carries its own policy, which the `Guard`'s usual one would overrule.
PAGE_HEADERS = {"content-security-policy": "frame-ancestors 'self'", "cache-control": "no-store"}

_FONT_FOLDER = STATIC.parents[2] / "core/fonts"
_FONTS = {400: _FONT_FOLDER / "Inter-Regular.otf", 700: _FONT_FOLDER / "Inter-Bold.otf"}
_TEMPLATES = template_environment(STATIC)
# Scripts import the viewer's modules under this prefix, wherever they lie themselves.
_PREFIX = "viewer/"
_IMPORT = re.compile(rf'(?<=\bfrom ")(?:\.|{_PREFIX})[^"]+\.js(?=";$)', re.MULTILINE)


def render_page(title: str, entry: Path, data: Json, styles: Sequence[Path] = (), *, online: bool = False) -> str:
    """`entry` is the module that starts the page. Only a page that is `online` may talk to its server."""
    imports, start = _import_map(entry), f'import "{_module_name(0, entry)}";'
    policy = (
        f"default-src 'none'; script-src data: {_hash(imports)} {_hash(start)}; style-src 'unsafe-inline'; "
        "img-src data:; font-src data:; base-uri 'none'; form-action 'none'" + "; connect-src 'self'" * online
    )
    sheets = [*sorted((STATIC / "styles").glob("*.css")), *styles]
    return _TEMPLATES.get_template("page.html").render(
        title=printable(title[:200]),
        policy=policy,
        icon=_data_url("image/svg+xml", (STATIC / "icon.svg").read_bytes()),
        styles="\n".join([_font_faces(), *map(_text, sheets)]),
        # Base64 holds no character that could end the element, whatever the names and logs say.
        data=b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode(),
        imports=imports,
        start=start,
    )


@cache
def _import_map(entry: Path) -> str:
    """Every module that the entry needs, as a data URL. Those have no folder, so imports become names."""
    names: dict[Path, str] = {}
    urls: dict[str, str] = {}

    def add(module: Path) -> str:
        if module not in names:
            name = names[module] = _module_name(len(names), module)
            source = _IMPORT.sub(lambda found: add(_resolve_import(found[0], module)), _text(module))
            urls[name] = _data_url("text/javascript", f"{source}//# sourceURL={name}\n".encode())
        return names[module]

    add(entry.resolve())
    return msgspec.json.encode({"imports": urls}).decode()


def _resolve_import(specifier: str, importer: Path) -> Path:
    folder = STATIC if specifier.startswith(_PREFIX) else importer.parent
    return (folder / specifier.removeprefix(_PREFIX)).resolve()


def _module_name(number: int, module: Path) -> str:
    """The number keeps equally named files of different folders apart."""
    return f"{number}/{module.name}"


@cache
def _font_faces() -> str:
    return "\n".join(
        f"@font-face {{ font-family: Inter; font-weight: {weight}; "
        f"src: url({_data_url('font/otf', path.read_bytes())}); }}"
        for weight, path in _FONTS.items()
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _hash(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
