"""Bringing units in, correcting them, and the displays."""
