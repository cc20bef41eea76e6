"""The risk table, and the reader that applies it to a tool call."""
