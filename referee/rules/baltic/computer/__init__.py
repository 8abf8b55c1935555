"""How the computer hides and defends a side's task forces. It flies no flights."""
