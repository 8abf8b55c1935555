"""Where units may go, and what follows when they get there."""
