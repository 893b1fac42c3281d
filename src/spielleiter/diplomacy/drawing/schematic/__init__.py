"""Makes a schematic map from a board's borders. Importing it loads SciPy.

`assembly` leads through the steps: `planar` or `anchored` joins the provinces in a mesh of triangles, `regions` cuts
the mesh into one shape for each province, `placing` finds room for units and labels, and `links` adds a line for each
border that is still missing.
"""

from spielleiter.diplomacy.drawing.schematic.assembly import make_geometry

__all__ = ["make_geometry"]
