"""The facts of a game, and the truth and views that they fold into."""
