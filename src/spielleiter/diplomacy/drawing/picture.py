"""A scene as SVG."""

from html import escape

from spielleiter.core.text import Language
from spielleiter.diplomacy.drawing.scene import Scene


def draw(scene: Scene, language: Language) -> str:
    """The scene as an SVG picture."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="60" lang="{language}">'
        f'<text x="10" y="40">{escape(scene.title)}</text></svg>'
    )
