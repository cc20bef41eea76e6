"""Questions, presence, the rows of the inbox and the pilot's rules."""
