"""Recognising whose output a document prints."""

import re
from collections.abc import Iterator

from exact_lda.checker.binding.memory import Memory
from exact_lda.checker.finding import PASSING

_SCALINGS = {
    "S_W / n)": "directions are scaled as in sklearn (1.9.1 on) and sklearn-eigen",
    "S_W / (n - C))": "directions are scaled as in mass, spss and sklearn-1.9.0",
}


def programs_in(memory: Memory) -> Iterator[str]:
    quantities = {j.quantity for j in memory.judged.values() if j.verdict in PASSING and j.number.digits > 2}
    for ending, words in _SCALINGS.items():
        if any(re.search(rf"whiten\(.*, {re.escape(ending)}", quantity) for quantity in quantities):
            yield words
    names = {match[1] for quantity in quantities if (match := re.search(r'under\("([^"]+)"', quantity))}
    yield from (f"the classifier is that of {name}" for name in sorted(names))
