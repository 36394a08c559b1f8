"""Time, memory and the drawn grid of a whole process."""

import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
from pathlib import Path

import pymupdf

MM: float = 72 / 25.4
SIDE: float = 10 / math.sqrt(3)


def drop_from_cache(program: str) -> None:
    """Makes a program be read from the disk again, as after a restart: a fresh copy starts up to a quarter faster."""
    with open(shutil.which(program) or program, "rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def milliseconds(commands: list[str], rounds: int, runs: int) -> list[float]:
    """The median time of each command. They take turns, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        flags = ["-N", "--warmup=1", f"--runs={runs}", "--prepare=sh -c 'rm -rf out/* protograf.pdf'"]
        subprocess.run(["hyperfine", *flags, "--export-json=times.json", *commands], check=True, capture_output=True)
        for own, result in zip(times, json.loads(Path("times.json").read_text())["results"], strict=True):
            own += result["times"]
    return [1000 * statistics.median(own) for own in times]


def megabytes(command: str) -> float:
    """Runs a command once, and gives its peak resident memory."""
    subprocess.run(["time", "-f", "%M", "-o", "memory.txt", *shlex.split(command)], check=True, capture_output=True)
    return int(Path("memory.txt").read_text()) * 1024 / 1e6


def check_grid(pdf: Path, n: int, is_numbered: bool) -> None:
    """Fails unless the page has exactly the edges of n × n flat 10 mm cells, and numbers for their rows and columns."""
    page = pymupdf.open(pdf)[0]
    lines = [item[1:] for path in page.get_drawings() for item in path["items"] if item[0] == "l"]
    middles = [(a + b) / (2 * MM) for a, b in lines if abs(abs(a - b) / MM - SIDE) < 0.01]
    left, top = min(it.x for it in middles), min(it.y for it in middles)
    # The middles of edges lie on a lattice three quarters of a side wide and a quarter of a cell high.
    places = [((it.x - left) / (0.75 * SIDE), (it.y - top) / 2.5) for it in middles]
    if any(abs(value - round(value)) > 0.01 for place in places for value in place):
        raise SystemExit(f"{pdf} has an edge out of place")
    around = [(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)]
    grid = {(2 * x + dx, 4 * y + 2 * (x % 2) + dy) for x in range(n) for y in range(n) for dx, dy in around}
    if {(round(x), round(y)) for x, y in places} != grid:
        raise SystemExit(f"{pdf} is not the {n} × {n} grid")
    if is_numbered and sorted(map(int, page.get_text().split())) != sorted(2 * list(range(1, n + 1))):
        raise SystemExit(f"{pdf} is not numbered from 1 to {n} both ways")
