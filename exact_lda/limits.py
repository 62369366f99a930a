"""The largest inputs that are accepted. Past one, the refusal is a quick `LimitError`."""

NUMBER_DIGITS = 1_000
NUMBER_EXPONENT = 1_000
POWER_BITS = 1_000_000
"""Of a power or a product in a formula. FLINT ends the process on a number that it cannot allocate."""
NESTING = 60
FEATURES = 1_000
CLASSES = 200
DIGITS = 10_000
DOCUMENT_BYTES = 100_000_000
DOCUMENT_TEXT = 20_000_000
"""Characters of a document that are read: without its images, and with its macros expanded."""
