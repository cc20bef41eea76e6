"""An invented working day, replayed through the real hooks into a temporary ledger."""
