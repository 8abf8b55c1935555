"""Reading the files that users bring: spreadsheets and scenarios."""
