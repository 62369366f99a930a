"""Rationals, certified reals, matrices of them, and printed numbers. Only this package knows FLINT's quirks."""
