"""Secrets that agents use by name and never see."""
