- id: exact-lda
  name: exact-lda
  description: Check the numbers of every pinned document.
  entry: exact-lda check --pinned .
  language: python
  # A change to a data file can break any post, so the hook looks at all of them.
  pass_filenames: false
  files: (?i)\.(md|markdown|rmd|qmd|mdx|tex|html?|ipynb|txt|toml|csv|tsv|xlsx)$
