"""Failures whose message is written for whoever reads it: it says why, and what to do."""


class CarnetError(Exception):
    """Exit status 1 on the command line, a message on screen in the cockpit."""


class Refused(CarnetError):
    """A rule says no."""


class NotFound(Refused):
    """No such task, card, session or other item."""


class StoreUnavailable(CarnetError):
    """The store is locked, full, read-only, damaged or from a newer version."""


class BadFile(CarnetError):
    """A file that a person wrote cannot be read. The message names the file, the line and the cause."""
