"""The errors that users see. Each message is one sentence that names the cause."""


class ExactLDAError(ValueError):
    """Base of every error that exact-lda raises on purpose."""


class InputError(ExactLDAError):
    """A file, an option or an expression cannot be read."""


class LimitError(InputError):
    """The input is past one of the limits in `exact_lda.limits`."""


class Undefined(ExactLDAError):
    """The quantity does not exist for this data, or the operation for these values."""


class Undecided(ExactLDAError):
    """A value is too close to a rational to be told from it, and no identity settles the question."""
