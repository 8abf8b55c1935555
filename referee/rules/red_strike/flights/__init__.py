"""Air missions from take-off to landing, their stations and their bases [16.1-16.4]."""
