"""Rules, memories and secrets, joined to the other subjects."""
