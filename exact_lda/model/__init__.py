"""Each quantity of Fisher's analysis, defined once; the proofs; the conventions."""
