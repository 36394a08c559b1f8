"""The benchmark's cases and tables. Run it through benches/run."""

import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import costly
from measure import check_grid, drop_from_cache, megabytes, milliseconds

ROOT: Path = Path(__file__).resolve().parent.parent
IS_QUICK: bool = "--quick" in sys.argv
# Typst is spared what our side does not do either: looking for fonts, and tagging the PDF.
TYPST: str = "typst compile --ignore-system-fonts --ignore-embedded-fonts --font-path fonts --no-pdf-tags grid.typ"
GRID: str = "hexsheet make grid --cell 10mm --labels left,bottom --numbering rows --row-names numbers --ruler=false"
SMALL, LARGE, PICTURE = "10 × 10", "70 × 70", "sea battle to PNG"


@dataclass
class Case:
    work: str
    program: str
    command: str
    output: str = "out/a.pdf"
    cells_a_side: int | None = None


CASES: list[Case] = [
    Case("an empty file", "touch", "touch out/a.pdf"),
    Case(SMALL, "Typst", f"{TYPST} --input n=10 out/a.pdf", cells_a_side=10),
    Case(SMALL, "ReportLab", "python grid_reportlab.py 10 out/a.pdf", cells_a_side=10),
    Case(SMALL, "protograf", "python grid_protograf.py", "protograf.pdf", 10),
    Case(SMALL, "hexsheet", f"{GRID} --size 10 -o out/a.pdf", cells_a_side=10),
    Case("sea battle", "hexsheet", "hexsheet make sea-battle -o out/a.pdf"),
    Case(LARGE, "Typst", f"{TYPST} --input n=70 out/a.pdf", cells_a_side=70),
    Case(LARGE, "ReportLab", "python grid_reportlab.py 70 out/a.pdf", cells_a_side=70),
    Case(LARGE, "hexsheet", f"{GRID} --size 70 --paper a0 -o out/a.pdf", cells_a_side=70),
    Case(PICTURE, "pdftoppm", "pdftoppm -png -r 300 -singlefile sea-battle.pdf out/a", "out/a.png"),
    Case(PICTURE, "hexsheet", "hexsheet make sea-battle -o out/a.png", "out/a.png"),
]


def table(headings: list[str], rows: list[list[str]]) -> None:
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(row) + " |")
    print()


def peer_times() -> list[float]:
    """A virtual machine's speed swings within seconds, so the quick programs take turns apart from the slow ones."""
    slow = [case.command for case in CASES if case.command.startswith("python") or case.work == PICTURE]
    quick = [case.command for case in CASES if case.command not in slow]
    times: dict[str, float] = {}
    for commands, rounds in (slow, 6), (quick, 60):
        for program in {command.split()[0] for command in commands}:
            drop_from_cache(program)
        medians = milliseconds(commands, *((1, 2) if IS_QUICK else (rounds, 5)))
        times |= zip(commands, medians, strict=True)
    return [times[case.command] for case in CASES]


def peers() -> None:
    times = peer_times()
    rows = []
    for case, time in zip(CASES, times, strict=True):
        Path(case.output).unlink(missing_ok=True)
        memory = megabytes(case.command)
        if case.cells_a_side:
            check_grid(Path(case.output), case.cells_a_side, case.program != "protograf")
        work = SMALL if case.work == "sea battle" else case.work
        peer = next(index for index, other in enumerate(CASES) if other.work == work)
        gain = f"{times[peer] / time:.1f} × {CASES[peer].program}" if case.program == "hexsheet" else ""
        size = Path(case.output).stat().st_size / 1000
        rows.append([case.work, case.program, f"{time:.1f} ms", gain, f"{size:.1f} KB", f"{memory:.0f} MB"])
    table(["work", "program", "time", "speed", "file", "memory"], rows)


def growth() -> None:
    for count in 10, 100:
        sheets = (f"[[sheet]]\nname = 's{number}'\nsize = 10\npapers = 'a4'\n" for number in range(count))
        Path(f"{count}.toml").write_text("".join(sheets))
    cells = "hexsheet make grid --cell 5mm --paper 3000x3000 -o out/a.pdf"
    tiles = "hexsheet make grid --cell 20mm --tile --portrait -o out/a.pdf"
    pairs = {
        "25,000 to 250,000 cells": [f"{cells} --columns 125 --rows 200", f"{cells} --size 500"],
        "50 to 500 tiles": [f"{tiles} --columns 52 --rows 118", f"{tiles} --columns 212 --rows 298"],
        "10 to 100 sheets published": [f"hexsheet publish {count}.toml -o out/site" for count in (10, 100)],
    }
    rows = []
    for name, commands in pairs.items():
        times = milliseconds(commands, *((1, 2) if IS_QUICK else (3, 2)))
        shutil.rmtree("out/site", ignore_errors=True)
        memory = [megabytes(command) for command in commands]
        spans = [f"{a:.0f} to {b:.0f} {unit} (× {b / a:.1f})" for (a, b), unit in [(times, "ms"), (memory, "MB")]]
        rows.append([name, *spans])
    table(["ten times the work", "time", "memory"], rows)


def write_map(path: Path) -> None:
    symbols = ["forest", "hills", "mountains", "marsh", "desert", "village", "castle"]
    cells = [f"{x}.{y}" for x in range(1, 101) for y in range(1, 101)]
    text = "size = 100\npaper = 'a0'\nnumbering = 'rows'\nrow-names = 'numbers'\nseparator = '.'\n"
    for number, symbol in enumerate(symbols):
        text += f"[[cells]]\nat = {cells[number :: len(symbols)]}\nsymbol = '{symbol}'\n"
    for number in range(200):
        x, y = 1 + number * 7 % 80, 1 + number * 13 % 80
        text += f"[[path]]\nat = '{x}.{y} > {x + 9}.{y + 3} > {x + 14}.{y + 15}'\nsmooth = true\n"
    path.write_text(text)


def largest() -> None:
    addresses = "hexsheet make grid --cell 5mm --paper 3000x3000 --size 500 --labels inside"
    shares = "hexsheet make grid --paper 5000x5000 --columns 1000 --rows 500 --per-page 8"
    dashed = "hexsheet make grid --size 700 --paper 5000x5000mm --line-style dashed --gap 1mm"
    puzzles = "--puzzles 100 --level hard -o out/a.pdf"
    commands = {
        "checkers on A0 as PNG at 300 dpi": "hexsheet make checkers-1 --paper a0 -o out/a.png",
        "250,000 cells with an address in each, as PDF": f"{addresses} -o out/a.pdf",
        "the same as SVG": f"{addresses} -o out/a.svg",
        "700 × 700 dashed cells with gaps, as SVG to a stream": f"sh -c '{dashed} --format svg -o - >out/a.svg'",
        "500,000 patterned cells, eight to a page": f"{shares} --mono --fill red,green,blue -o out/a.pdf",
        "a 100 × 100 map with a symbol in each cell and 200 paths": "hexsheet make map.toml -o out/a.pdf",
        "100 hard 10 × 10 sea-battle puzzles": f"hexsheet make sea-battle-puzzles {puzzles}",
        "100 three-move checkers puzzles": f"hexsheet make checkers-puzzles {puzzles}",
        "500 of them, which is the limit": "hexsheet make checkers-puzzles --puzzles 500 --level hard -o out/a.pdf",
        "12 checkers puzzles for each of 30 pupils": "hexsheet make checkers-puzzles --copies 30 -o out/a.pdf",
    }
    book = f"hexsheet make {costly.book(ROOT / 'examples')}"
    commands["a book of 200 pages and more, for Ridero"] = f"{book} -o out/a.pdf"
    commands["the same for KDP, laid out again for a wider margin"] = (
        f"{book} --press kdp --margin 10 --inside-margin 10 -o out/a.pdf"
    )
    commands["a book with 100 photographs of 12 million pixels"] = f"hexsheet make {costly.photographs()} -o out/a.pdf"
    commands |= {name: f"hexsheet make {file} -o out/a.pdf" for name, file in costly.write().items()}
    shutil.copy(ROOT / "docs/pictures/hex.png", "tile.png")
    write_map(Path("map.toml"))
    rows = []
    for name, command in commands.items():
        time, memory = milliseconds([command], 1, 2)[0], megabytes(command)
        size = Path("out/" + command.rpartition("out/")[2].rstrip("'")).stat().st_size / 1000
        rows.append([name, f"{time:.0f} ms", f"{memory:.0f} MB", f"{size:.0f} KB"])
    table(["work", "time", "memory", "file"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copytree(ROOT / "benches/peers", ".", dirs_exist_ok=True)
        shutil.copytree(ROOT / "assets/fonts", "fonts")
        shutil.copy(ROOT / "output/sea-battle.pdf", ".")
        Path("out").mkdir()
        peers()
        growth()
        largest()


if __name__ == "__main__":
    main()
