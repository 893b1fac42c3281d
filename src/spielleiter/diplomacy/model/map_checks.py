"""Checks that the map stored in a board file belongs to its provinces."""

from hashlib import sha256

import msgspec

from spielleiter.core.errors import Refused, quoted
from spielleiter.diplomacy.model.board_file import BoardFile
from spielleiter.diplomacy.model.geometry import Geometry
from spielleiter.diplomacy.model.places import on_coast


def map_digest(file: BoardFile) -> str:
    """Of all that a schematic map is made from. Stored maps hold it: if it changed, they would be made anew."""
    provinces = {
        code: (p.type, p.centre, p.at, sorted(p.army), sorted(p.fleet), {c: sorted(to) for c, to in p.coasts.items()})
        for code, p in file.provinces.items()
    }
    return sha256(msgspec.json.encode((provinces, file.picture), order="sorted")).hexdigest()[:16]


def stored_map(file: BoardFile) -> Geometry | None:
    """The file's own map, unless it has none or was edited since. Raises `Refused` for one that does not fit."""
    shapes = file.geometry
    if not isinstance(shapes, Geometry) or shapes.made_from not in ("", map_digest(file)):
        return None
    codes = set[str](file.provinces)
    seas = {code for code, p in file.provinces.items() if p.type == "sea"}
    for field, found, expected in (
        ("outlines", shapes.outlines, codes - seas),
        ("seas", shapes.seas, codes & seas),
        ("centres", shapes.centres, codes & {code for code, p in file.provinces.items() if p.centre}),
        ("places", shapes.places, codes | {on_coast(code, c) for code, p in file.provinces.items() for c in p.coasts}),
        ("links", codes | {code for link in shapes.links for code in (link.origin, link.target)}, codes),
    ):
        for code in sorted(expected.symmetric_difference(found)):
            fault = "lacks" if code in expected else "should not have"
            raise Refused(f"geometry: `{field}` {fault} {quoted(code)}; delete `geometry` to have a new map made")
    return shapes
