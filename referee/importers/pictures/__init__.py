"""Pictures from the owner's box: decoding them, and what can be read from them.

NumPy is slow to import, so a page imports a module that uses it only within the function that needs it.
"""
