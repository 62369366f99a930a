"""Statements and a model become bindings, and bindings become verdicts. Pins and fixes build on those."""
