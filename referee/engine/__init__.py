"""What every game shares: things, facts, views, dice, questions, charts and hexes. No I/O, clock or randomness."""
