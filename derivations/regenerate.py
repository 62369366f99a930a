"""Rewrite every derivation: `python derivations/regenerate.py [FOLDER]`."""

import sys
from pathlib import Path

from exact_lda.cli import main

HERE = Path(__file__).parent
COMMANDS = {
    "ten-points": ["report", "ten-points"],
    "eight-points": ["report", "eight-points", "--point", "8, 1.2"],
    "three-classes": ["report", str(HERE / "three-classes.csv"), "--point", "3, 5, 2"],
    "singular": ["report", str(HERE / "singular.csv")],
    "iris": ["report", "iris"],
    "theory": ["prove"],
}


def regenerate(folder: Path) -> int:
    """The worst exit status."""
    return max(
        main([*command, "-o", str(folder / f"{name}.{suffix}")])
        for name, command in COMMANDS.items()
        for suffix in ("tex", "md")
    )


if __name__ == "__main__":
    sys.exit(regenerate(Path(sys.argv[1]) if sys.argv[1:] else HERE))
