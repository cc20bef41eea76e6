"""Reasons that rules of several families share."""

from __future__ import annotations

from carnet.language.translation import mark

DEPLOYS = mark("It changes what runs for real users.")
CHANGES_INFRASTRUCTURE = mark("It creates, changes or removes shared infrastructure.")
DELETES_DATA = mark("It deletes data that lives outside the project.")
DISCARDS = mark("It throws away changes that no commit holds.")
DROPS_DATABASE = mark("It drops or empties a database.")
ERASES_COMMITS = mark("It can erase commits on the remote, other people's too.")
INSTALLS = mark("It installs or removes software for the whole machine.")
MERGES = mark("It merges into a shared branch.")
MOVES_MONEY = mark("It moves money.")
NOTIFIES = mark("Other people see it and are notified.")
PRINTS_SECRET = mark("It prints a stored secret.")
PUBLISHES = mark("A published version cannot be taken back.")
RUNS_REMOTELY = mark("It acts on another machine.")
SENDS = mark("It sends a message to other people.")
SHARES_COMMITS = mark("It shows commits to other people.")
WRITES_REMOTELY = mark("It changes something on a remote service.")
