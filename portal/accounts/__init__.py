"""Signing in, roles and the first administrator."""
