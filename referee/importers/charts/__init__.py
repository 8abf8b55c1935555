"""Reading a chart as it is printed."""
