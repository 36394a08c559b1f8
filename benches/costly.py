"""Sheets near the limits that cost the most time or memory."""

import shutil
from pathlib import Path

from PIL import Image

NUMBERED: str = "numbering = 'rows'\nrow-names = 'numbers'\nseparator = '.'\n"
LARGEST: str = "size = 700\npaper = '5000x5000'\n[[cells]]\nat = 'all'\n"
MAP: str = f"size = 200\npaper = 'a0'\n{NUMBERED}"
WORDS: str = "The old road runs past a ruined mill and on to the harbour"


def tiles() -> str:
    tile = "[[tiles]]\ntext = 'Tile {0}'\nsymbol = 'forest'\npicture = 'tile.png'\nback-text = 'Back {0}'\n"
    return "cell = '20mm'\n" + "".join(tile.format(number) for number in range(10_000))


def counters() -> str:
    """Writes a spreadsheet of 1,000 units, and gives a sheet of their two-sided counters."""
    arms = ["infantry", "armour", "cavalry", "artillery"]
    rows = (f"Unit {number},{arms[number % 4]},XX,{number % 9},{number % 7}\n" for number in range(1_000))
    Path("units.csv").write_text("Name,Type,Size,Attack,Move\n" + "".join(rows))
    face = "{0}unit = '{{Type}}'\n{0}top = '{{Size}}'\n{0}text = '{{Name}}'\n{0}bottom = '{{Attack}}-{{Move}}'\n"
    return "[[tiles]]\nfrom = 'units.csv'\nshape = 'square'\nsize = '0.5in'\n" + face.format("") + face.format("back-")


def paths() -> str:
    """Each crosses most of the map, and bends once."""
    text = MAP
    for number in range(8_000):
        y, bend, end = (1 + number * step % 200 for step in (1, 7, 13))
        text += f"[[path]]\nat = '1.{y} > 100.{bend} > 200.{end}'\nsmooth = true\nstyle = 'dashed'\n"
    return text


def regions() -> str:
    centres = ((11 + number * 7 % 180, 11 + number * 13 % 179) for number in range(1_000))
    return MAP + "".join(f"[[region]]\nat = '{x}.{y} within 10'\n" for x, y in centres)


def tints() -> str:
    centres = ((1 + number * 7 % 99, 1 + number * 13 % 97, number * 1021) for number in range(10_000))
    tables = (f"[[region]]\nat = '{x}.{y} within 17'\nfill = '#{color:06x}20'\n" for x, y, color in centres)
    return f"size = 99\npaper = 'a1'\n{NUMBERED}" + "".join(tables)


def chapters(name: str, text: str, paper: str) -> str:
    """Writes `text` as a Markdown file, and gives a document that has it twice."""
    Path(f"{name}.md").write_text(text)
    return f"paper = '{paper}'\n" + f"[[part]]\nmarkdown = '{name}.md'\n" * 2


def key() -> str:
    """Writes a map's key, and gives a document of it."""
    rows = (f"{x:02}{y:02},forest,Mill {x}.{y},{WORDS}\n" for x in range(1, 100) for y in range(1, 100))
    Path("key.csv").write_text("Hex,Terrain,Name,Description\n" + "".join(rows))
    return "paper = 'a0'\n[[part]]\nfile = 'key.csv'\n"


def names() -> str:
    """Writes a key of 200 × 200 cells with a town in every fourth, and gives a document of it."""
    cells = ((x, y, (x + 2 * y) % 4 == 0) for x in range(1, 201) for y in range(1, 201))
    rows = (f"{x},{y},forest," + (f"Old Mill {x * y},town\n" if is_named else ",\n") for x, y, is_named in cells)
    Path("names.csv").write_text("X,Y,Terrain,Name,Feature\n" + "".join(rows))
    return "paper = '2400x2800'\n[[part]]\nfile = 'names.csv'\npaper = '2400x2800'\n"


def photographs() -> str:
    """Writes a book with 100 photographs of 12 million pixels. Each is a file of its own to hexsheet."""
    noise = Image.effect_noise((1000, 750), 60).resize((4000, 3000), Image.Resampling.BICUBIC)
    Image.merge("RGB", [noise, noise.rotate(180), noise]).save("photo.jpg", quality=90)
    for number in range(100):
        Path(f"photo-{number}.jpg").symlink_to("photo.jpg")
    Path("album.md").write_text("".join(f"![Photograph {number}](photo-{number}.jpg)\n\n" for number in range(100)))
    return "album.md"


def book(examples: Path) -> str:
    """Writes a book of 200 pages or more into the current folder: the example, with its chapters twelve times over."""
    shutil.copytree(examples / "book", "book", dirs_exist_ok=True)
    top, _, parts = Path("book/book.toml").read_text().partition("[[part]]")
    chapters = ""
    for number in range(12):
        # Copies, so that no figure is made only once.
        shutil.copytree(examples / "book", f"book/{number}", dirs_exist_ok=True)
        chapters += "".join(f"[[part]]\nmarkdown = '{number}/{name}.md'\n" for name in ("sea-battle", "checkers"))
    Path("book/long.toml").write_text(f"{top}{chapters}[[part]]{parts.replace('puzzles = 12', 'puzzles = 18')}")
    return "book/long.toml"


def write() -> dict[str, str]:
    """Writes the sheet files into the current folder, and gives each one's name by what it holds."""
    sheets = {
        "700 × 700, with a text of 58 characters in each cell": f"{LARGEST}text = '{WORDS}'\n",
        "700 × 700, with three symbols and a disc in each cell": f"{LARGEST}symbol = 'hills, tower, lake'\ndisc = 'auto'\n",
        "10,000 tiles, each with text, a symbol, a picture and a back": tiles(),
        "1,000 two-sided counters from a spreadsheet": counters(),
        "8,000 smooth dashed paths across 200 × 200": paths(),
        "1,000 regions of `within 10` on 200 × 200": regions(),
        "10,000 tinted regions of `within 17` on 99 × 99": tints(),
        "a spreadsheet of 99 × 99 cells, each with a name and a description": key(),
        "a map of 200 × 200 with 10,000 named towns": names(),
        "4 MB of prose": chapters("prose", (f"{WORDS}. " * 12 + "\n\n") * 2_800, "a4"),
        "3.7 MB in 90,000 paragraphs": chapters("lines", f"{WORDS[:39]}\n\n" * 45_000, "a1"),
        "Markdown tables of 5,800 rows and 16 columns": chapters(
            "table", "|a" * 16 + "|\n" + "|-" * 16 + "|\n" + ("|word" * 16 + "|\n") * 2_900, "a3"
        ),
        "2,000 sea battles, each with its fleet, and their key": "template = 'sea-battle'\nseed = 1\nsheets = 2000\nper-page = 2\npaper = 'a3'\n",
        "120 hard checkers puzzles on a crowded board of 128 cells": "template = 'checkers-puzzles'\nlevel = 'hard'\npuzzles = 120\ncolumns = 16\nrows = 8\nstart-rows = 3\n",
    }
    files = {}
    for number, (name, text) in enumerate(sheets.items()):
        files[name] = f"costly-{number}.toml"
        Path(files[name]).write_text(text)
    return files
