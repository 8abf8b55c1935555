"""Reading the files that users bring: charts, orders of battle, scenarios and box files."""
