"""How the computer fights at sea."""
