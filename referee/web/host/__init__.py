"""The host's pages: games, seats, the box and the scenario builder."""
