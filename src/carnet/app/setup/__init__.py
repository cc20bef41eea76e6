"""Installing Carnet into hosts, removing it, and checking that it works."""
