"""What the air rules of both games have in common."""
