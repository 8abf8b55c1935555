"""The computer opponent: what a title's doctrine is made of, and the player that follows one."""
