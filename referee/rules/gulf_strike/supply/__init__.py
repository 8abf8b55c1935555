"""Supply, supply networks and depots."""
