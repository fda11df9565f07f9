"""What a library stores, and the operations that keep its citation graph right."""
