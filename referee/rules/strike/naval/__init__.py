"""What the naval rules of both games have in common."""
