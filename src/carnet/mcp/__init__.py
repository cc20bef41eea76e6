"""The agent verbs as MCP tools, for hosts whose shell cannot reach the store."""
