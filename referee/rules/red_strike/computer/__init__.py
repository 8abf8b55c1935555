"""How the computer plays Red Strike. `doctrine.py` lists its tactics."""
