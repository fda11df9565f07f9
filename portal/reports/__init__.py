"""Citation metrics."""
