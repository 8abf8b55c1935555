"""AAA and SAMs [35.5, 35.6]."""
