"""An n × n grid of flat 10 mm cells with numbered rows and columns: grid_reportlab.py N FILE."""

import sys

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

n: int = int(sys.argv[1])
flats: float = 10 * mm
side: float = flats / 3**0.5
canvas = Canvas(sys.argv[2], pagesize=(1.5 * side * n + 40 * mm, flats * n + 40 * mm), bottomup=False)
canvas.translate(20 * mm, 20 * mm)
canvas.setLineWidth(0.2 * mm)
canvas.setFont("Helvetica", 9)
path = canvas.beginPath()
for column in range(n):
    for row in range(n):
        x, y = 1.5 * side * column, flats * (row + column % 2 / 2)
        path.moveTo(x - side, y)
        for dx, dy in (-0.5, -0.5), (0.5, -0.5), (1, 0), (0.5, 0.5), (-0.5, 0.5):
            path.lineTo(x + dx * side, y + dy * flats)
        path.close()
    canvas.drawCentredString(1.5 * side * column, flats * n + 4 * mm, str(column + 1))
    canvas.drawRightString(-side - 2 * mm, flats * column + mm, str(column + 1))
canvas.drawPath(path)
canvas.save()
