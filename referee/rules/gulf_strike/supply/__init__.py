"""Supply Points, their sources, and what units draw."""
