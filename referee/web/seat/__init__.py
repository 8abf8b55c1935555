"""What a seat is served: its pages, its map and the API."""
