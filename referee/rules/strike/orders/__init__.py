"""Standing orders, and the checkpoints at which a side is asked."""
