"""The arms that a commander can be given, in any title."""

AIR_FORCE, NAVY, GROUND_FORCES = "The air force", "The navy", "The ground forces"
