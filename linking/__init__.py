"""Records -> canopies -> pair scores -> clusters -> a plan of graph changes."""
