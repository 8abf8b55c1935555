"""Putting a unit right, and the umpire's tools."""
