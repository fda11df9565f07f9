"""Adapting the shipped models to one library."""
