"""Bringing units in, and correcting them."""
