"""The catalogue in formats for other programs."""
