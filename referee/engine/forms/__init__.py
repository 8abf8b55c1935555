"""Fields: what a form, a command or a file's column asks for."""
