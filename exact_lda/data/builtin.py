"""The data sets that ship with the package, and the credit for each."""

from pathlib import Path

CREDITS = {
    "ten-points": (),
    "eight-points": (),
    "iris": ("Measured by Edgar Anderson and published by R. A. Fisher (1936).",),
    "iris-uci": (
        "Measured by Edgar Anderson and published by R. A. Fisher (1936).",
        "This is the UCI Machine Learning Repository's copy, whose rows 35 and 38 differ from Fisher's.",
    ),
    "wine": ("From M. Forina and others (PARVUS, Genoa), by way of the UCI Machine Learning Repository.",),
}


def builtin_path(name: str) -> Path:
    return Path(__file__).parent / "datasets" / f"{name}.csv"
