"""Pages that answer a file: the preview of an import, and keeping such a page for Back and reload."""
