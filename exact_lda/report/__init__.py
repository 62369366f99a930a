"""Worked solutions: a model becomes a list of steps, and the steps become LaTeX, Markdown or HTML."""
