"""The largest inputs that are accepted. Past one, the refusal is a quick `LimitError`."""

NUMBER_DIGITS = 1_000
NUMBER_EXPONENT = 1_000
POWER_BITS = 1_000_000
"""Of a power or a product in a formula. FLINT ends the process on a number that it cannot allocate."""
NESTING = 60
HTML_NESTING = 150
FEATURES = 1_000
CLASSES = 200
DIGITS = 10_000
LINE_LENGTH = 2_000_000
"""Characters in one line of a table file."""
KEPT_CELLS = 100_000
"""A table or an array with more rows × features than this keeps its moments, and not its points."""
DOCUMENT_BYTES = 100_000_000
DOCUMENT_TEXT = 20_000_000
"""Characters of a document, without its images and with its macros expanded."""
DOCUMENT_NUMBERS = 1_000_000
"""In its text, code and outputs. No table may have more cells than this either."""
MACRO_PIECES = 10_000
"""The stretches of text that one use of a macro is put together from, with the macros that it uses in turn."""
DOCUMENT_MACRO_PIECES = 100_000
