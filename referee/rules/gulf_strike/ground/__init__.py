"""Ground movement and combat."""
