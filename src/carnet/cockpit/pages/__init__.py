"""Each module here adds to the cockpit through its `EXTENSION`."""
