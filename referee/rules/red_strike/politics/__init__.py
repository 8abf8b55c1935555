"""World Opinion, escalation and victory [18-20]."""
