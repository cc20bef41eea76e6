"""The types that every layer shares, and the Protocols that adapters implement. No I/O."""
