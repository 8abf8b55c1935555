"""The light ground game: combat at one board between counters that have not been entered."""
