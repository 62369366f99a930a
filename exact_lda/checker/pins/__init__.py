"""The pin file, and how its entries find their numbers again."""
