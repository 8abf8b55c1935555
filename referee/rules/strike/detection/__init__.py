"""Who finds what: by the players' word at one board, and by the app in a blind game."""
