"""What is printed on a counter and kept of it [2, 3], and the game's options."""
