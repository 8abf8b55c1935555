"""Detection [13]."""
