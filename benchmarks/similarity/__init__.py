"""Near-duplicate detection: python -m benchmarks.similarity DATA"""
