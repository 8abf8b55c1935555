"""A referee's assistant for paper wargames."""
