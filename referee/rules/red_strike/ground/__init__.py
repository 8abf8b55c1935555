"""Ground movement and combat [10, 11, 15]."""
