"""The pages and the JSON API. Thin: every answer to a seat is built from that seat's view."""
