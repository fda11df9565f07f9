"""Builds the models that ship in the package, from a data folder."""
