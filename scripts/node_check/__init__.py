"""Plays the main scenarios with the real programs against a development node on this machine."""
