"""Stored names that Red Strike has retired."""

from referee.engine.migrations import Migration

CHANNEL_CLAIM_IS_A_RESULT = Migration(2, ("question Has the WP reached the Channel?",))
"""A game that waits on it is asked instead whether NATO accepts the result."""
