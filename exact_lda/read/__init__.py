"""Text in, located statements out. This package knows nothing of LDA, and never runs what it reads."""
