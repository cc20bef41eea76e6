"""Builds the sample of this release's format through the installed hooks: `python -m tests.store.sample_ledger`.

Run it once for each new format. The sample of a released format never changes.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from carnet.store.database import FORMAT
from tests.support.hooked import HookedSession
from tests.support.sandbox import open_sandbox

SAMPLES = Path(__file__).with_name("samples")


def live_a_day(sandbox):
    sandbox.carnet("install", "claude-code", "--yes")
    session = HookedSession(sandbox, "sample-session")
    session.say("Urgent: mend the login page.")
    session.say("Quelle version de Python utilise-t-on ?")
    session.say("Write the changelog when you're done.")
    session.carnet("note", 1, "The login test passes.")
    session.stop("Mended.\n\ncarnet: done 1, answered 2, blocked 3 (needs the version number) · 1 open")

    session.say("Push the fix.")
    session.shell("git push origin feature")
    sandbox.carnet("approve", "C1")
    session.shell("git push origin feature")
    session.shell("npm publish")
    session.carnet("ask", "Which version number?", "--option", "1.1", "--option", "2.0")
    session.stop("Pushed. C2 asks to publish the package. May I?\n\ncarnet: done 4 · 1 open")

    sandbox.carnet("add", "Renew the certificate.")
    sandbox.carnet("priority", 5, 2)
    consent = "You can push without asking."
    session.say(consent)
    session.carnet("allow", "git.push", "--quote", consent, "--scope", "task")
    sandbox.carnet("remember", "The staging database is reset on Mondays.")
    sandbox.carnet("rule", "add", "Run the tests before each commit.")
    sandbox.carnet("schedule", "add", "0 9 * * 1", "List outdated dependencies.", "--host", "claude-code")
    session.call("SessionEnd", reason="other")


def main():
    path = SAMPLES / f"format-{FORMAT}.db"
    with open_sandbox() as sandbox:
        live_a_day(sandbox)
        SAMPLES.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        sandbox.carnet("backup", path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")
    path.chmod(0o644)
    print(path)


if __name__ == "__main__":
    main()
