"""Harvesting OAI-PMH repositories."""
