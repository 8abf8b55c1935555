"""What the owner keeps for all their games: charts, catalogue, maps, pictures and scenarios."""
