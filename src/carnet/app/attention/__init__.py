"""Questions, plans, the inbox, the pilot and notifications, joined to the other subjects."""
