"""The painted map, what a seat's map shows, and the check of a hex."""
