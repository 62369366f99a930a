"""Documents built around the example post, with fresh filler for each trial."""

import base64
import json
import random
from pathlib import Path

POST = Path(__file__).parent.parent / "examples" / "post.md"
_IMAGE_BYTES = 75_000


def post(path: Path, size: int = 0, tables: bool = False) -> Path:
    """The post, followed by sections on another subject until it is at least `size` characters long."""
    parts = [POST.read_text("utf-8")]
    missing = size - len(parts[0])
    while missing > 0:
        parts.append(_section(len(parts)) + (_table() if tables else ""))
        missing -= len(parts[-1])
    path.write_text("".join(parts), "utf-8")
    return path


def _section(number: int) -> str:
    """Prose and a formula, with numbers that have nothing to do with the post's data."""
    days, rate, distance = random.randint(20, 90), random.randint(200, 900), random.uniform(100, 900)
    return f"""
## Delivery {number}

The depot was open for {days} days and shipped {rate} parcels on each, so ${days} \\times {rate} = {days * rate}$
parcels left it in all. Most went by road, and the rest waited for the morning train. The drivers kept their own logs,
which put the longest round at {distance:.1f} km, and the office copied those into its books at the end of each week.
"""


def _table() -> str:
    rows = (f"| week {week} | {random.randint(1000, 9999)} | {random.uniform(100, 900):.2f} |\n" for week in (1, 2, 3))
    return "\n| Period | Parcels | Fuel |\n| --- | --- | --- |\n" + "".join(rows)


def notebook(path: Path, images: int) -> Path:
    """The post in one cell, and then cells that each show an image of 100 kB."""
    cells = [{"cell_type": "markdown", "metadata": {}, "source": POST.read_text("utf-8").splitlines(keepends=True)}]
    cells += [_plot() for _ in range(images)]
    path.write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1))
    return path


def _plot() -> dict:
    image = base64.b64encode(random.randbytes(_IMAGE_BYTES)).decode()
    output = {"output_type": "display_data", "metadata": {}, "data": {"image/png": image}}
    return {"cell_type": "code", "execution_count": None, "metadata": {}, "source": ["plt.show()"], "outputs": [output]}
