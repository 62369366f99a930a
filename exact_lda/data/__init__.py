"""Tables, arrays, summaries and documents, turned into a `Sample`."""
