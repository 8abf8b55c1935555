"""Political events, and each scenario's special rules and victory."""
