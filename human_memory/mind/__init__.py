"""Meaning and time to state. Pure: the time is always passed in."""
