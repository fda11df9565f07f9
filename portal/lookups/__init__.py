"""Completing records from outside databases."""
