// An n × n grid of flat 10 mm cells with numbered rows and columns: typst compile --input n=10 grid.typ
#let n = int(sys.inputs.n)
#let (flats, side) = (10mm, 10mm / calc.sqrt(3))
#set page(width: 1.5 * side * n + 40mm, height: flats * n + 40mm, margin: 15mm)
#set text(font: "PT Sans", size: 9pt)
#let cell = polygon(
  stroke: 0.2mm,
  (0mm, flats / 2), (side / 2, 0mm), (1.5 * side, 0mm), (2 * side, flats / 2), (1.5 * side, flats), (side / 2, flats),
)
#for column in range(n) {
  for row in range(n) {
    place(dx: 1.5 * side * column, dy: flats * (row + calc.rem(column, 2) / 2), cell)
  }
  place(dx: 1.5 * side * column + 4mm, dy: flats * (n + 0.5) + 2mm, str(column + 1))
  place(dx: -6mm, dy: flats * column + 4mm, str(column + 1))
}
