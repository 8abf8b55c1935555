"""Setting up, the weather and victory [22, 31, 32]."""
