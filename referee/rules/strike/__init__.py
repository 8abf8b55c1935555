"""What Red Strike and Gulf Strike share. Nothing here asks which of them is being played."""
