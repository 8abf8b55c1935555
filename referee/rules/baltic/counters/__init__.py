"""Task forces, ships and flights, and the conditions that they fight in [2, 30]."""
