"""Setting a game up, saying what a seat may do, and running what it submits."""
