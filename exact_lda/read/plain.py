"""Plain text: notes typed from a book, or a console session."""

import re
from collections.abc import Iterator

from exact_lda.read.listing import has_prompts, listing, verbatim
from exact_lda.read.passages import Block
from exact_lda.read.text import Text

_BULLET = re.compile(r"^(?<!,\n)[ \t]*(?:[-*•]|[0-9]{1,2}[.)])[ \t]+(?=[^\W\d])", re.M)


def read_plain(text: Text) -> Iterator[Block]:
    text = text.without(_BULLET)
    return verbatim(text) if has_prompts(text) else listing(text)
