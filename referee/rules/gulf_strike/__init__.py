"""Gulf Strike. Its rulebook has headings, not numbers, so a rule is cited by its heading."""
