"""The printed data cards, in their own words [2.10, 2.81]."""
