"""Going through a document, to tie each printed number to a quantity and judge it."""
