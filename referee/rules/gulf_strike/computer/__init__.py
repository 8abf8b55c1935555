"""How the computer plays Gulf Strike. `doctrine.py` lists its tactics."""
