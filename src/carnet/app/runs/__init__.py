"""Launching agents, by hand, on a schedule or from a webhook."""
