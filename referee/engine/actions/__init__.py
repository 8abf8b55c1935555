"""The actions that every title has."""
