"""Rules that the person accepted, and memories that fade."""
