"""Fisher's linear discriminant analysis in exact arithmetic.

>>> import exact_lda
>>> exact_lda.load("ten-points").J
12228/3905
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exact_lda.errors import ExactLDAError, InputError, LimitError, Undecided, Undefined

if TYPE_CHECKING:
    from exact_lda.api import Analysis, check, fit, load

__version__ = "0.1.0"
__all__ = ["Analysis", "ExactLDAError", "InputError", "LimitError", "Undecided", "Undefined", "check", "fit", "load"]


def __getattr__(name: str) -> Any:
    """The API is imported on first use, so that the command line and the pytest plugin start quickly."""
    if name in __all__:
        return getattr(import_module("exact_lda.api"), name)
    raise AttributeError(f"module 'exact_lda' has no attribute {name!r}")
