"""What each event of a host sets off. `engine.handle` is the way in."""
