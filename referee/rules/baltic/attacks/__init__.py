"""Bombs and missiles against ships, and the damage that they do [17, 35.8, 35.9]."""
