"""Reading an order of battle."""
