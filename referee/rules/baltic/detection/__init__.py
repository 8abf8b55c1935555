"""Radar, detection and identification [10, 35.3, 35.4, 35.7]."""
