"""Keeping games: SQLite through SQLModel."""
