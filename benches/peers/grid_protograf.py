"""A 10 × 10 grid of flat 10 mm cells, not numbered, written to protograf.pdf."""

from protograf import Create, Hexagons, Save

Create(filename="protograf.pdf", paper="A4", units="mm", margin=15)
Hexagons(x=0, y=0, height=10, cols=10, rows=10, orientation="flat", hex_offset="even", fill=None, stroke_width=0.57)
Save()
