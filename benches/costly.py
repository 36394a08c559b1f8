"""Sheets near the limits that cost the most time or memory."""

import shutil
from pathlib import Path

NUMBERED: str = "numbering = 'rows'\nrow-names = 'numbers'\nseparator = '.'\n"
LARGEST: str = "size = 700\npaper = '5000x5000'\n[[cells]]\nat = 'all'\n"
MAP: str = f"size = 200\npaper = 'a0'\n{NUMBERED}"
WORDS: str = "The old road runs past a ruined mill and on to the harbour"


def tiles() -> str:
    tile = "[[tiles]]\ntext = 'Tile {0}'\nsymbol = 'forest'\npicture = 'tile.png'\nback-text = 'Back {0}'\n"
    return "cell = '20mm'\n" + "".join(tile.format(number) for number in range(10_000))


def paths() -> str:
    """Each crosses most of the map, and bends once."""
    text = MAP
    for number in range(10_000):
        y, bend, end = (1 + number * step % 200 for step in (1, 7, 13))
        text += f"[[path]]\nat = '1.{y} > 100.{bend} > 200.{end}'\nsmooth = true\nstyle = 'dashed'\n"
    return text


def regions() -> str:
    centres = ((11 + number * 7 % 180, 11 + number * 13 % 179) for number in range(1_000))
    return MAP + "".join(f"[[region]]\nat = '{x}.{y} within 10'\n" for x, y in centres)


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
        "10,000 smooth dashed paths across 200 × 200": paths(),
        "1,000 regions of `within 10` on 200 × 200": regions(),
    }
    files = {}
    for number, (name, text) in enumerate(sheets.items()):
        files[name] = f"costly-{number}.toml"
        Path(files[name]).write_text(text)
    return files
