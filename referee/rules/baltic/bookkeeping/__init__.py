"""Bringing units in and correcting them, upkeep, the assessment and the displays."""
