"""What air, naval and ground rules all act on: hits [14], bases, command, weather and markers."""
