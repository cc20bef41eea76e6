"""The rules of runs, schedules and webhooks."""
