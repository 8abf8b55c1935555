"""Tactics that the computer uses in both Red Strike and Gulf Strike."""
