"""Sessions, messages, turns, who is acting, and the outbox."""
