"""Fisher's linear discriminant analysis in exact arithmetic."""
