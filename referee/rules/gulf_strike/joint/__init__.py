"""What spans the arms: interception, transport and special forces."""
