"""Flights: their state, losses, recovery and rescue [8, 20, 26]."""
