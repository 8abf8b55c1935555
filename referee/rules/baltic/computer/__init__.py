"""How the computer hides and defends a side's task forces, and flies its flights."""
