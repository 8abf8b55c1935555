"""“Get ready”: from a chosen scenario to its first turn, asking only for what is missing."""
