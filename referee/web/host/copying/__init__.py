"""The pages that fill the box from a module or a picture."""
