"""Red Strike. Numbers in brackets, and given as rules, are sections of its rulebook."""
