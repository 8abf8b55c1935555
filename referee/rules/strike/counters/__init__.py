"""Units and the markers that they move under."""
