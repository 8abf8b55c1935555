"""What a double-blind game adds: the readiness check, giving orders and walking a path."""
