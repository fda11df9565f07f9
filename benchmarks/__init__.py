"""Reproduces the accuracy and speed figures of docs/, from a data folder."""
