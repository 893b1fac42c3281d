"""Lumen's renderer for the viewer: `frames.py` makes the data, and the scripts in `static/` draw it."""

from pathlib import Path

from spielleiter.core.game import Renderer
from spielleiter.lumen.viewer.frames import replay_data

STATIC = Path(__file__).resolve().with_name("static")
RENDERER = Renderer(STATIC / "main.js", replay_data, (STATIC / "fleets.css", STATIC / "inspector.css"))
