"""Throwaway accounts with Carnet installed and a ledger of a given size."""

import json
import sqlite3
import time
from contextlib import closing

from tests.support.hooked import HookedSession

# Twenty tasks a session, over ten projects. One task in ten is open, and each has a message and ten history rows.
_LEDGER = """
CREATE TEMP TABLE n AS WITH RECURSIVE up (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < :tasks)
    SELECT i, (i - 1) / 20 + 1 AS session, :now - (:tasks - i) * 300 - 3600 AS at,
        CASE (i - 1) / 20 % 10 WHEN 0 THEN :project ELSE '/projects/' || ((i - 1) / 20 % 10) END AS project,
        'Mend the export of report ' || i || ' so that its totals match the invoices' AS text FROM up;
INSERT INTO sessions (id, host, external_id, project, cwd, started_at, seen_at, ended_at)
    SELECT session, 'claude-code', 'old-' || session, project, project, at, at, at FROM n WHERE i % 20 = 1;
INSERT INTO turns (id, session_id, started_at, ended_at, ending, answer)
    SELECT i, session, at, at + 60, 'stop', 'The totals now match.' FROM n;
INSERT INTO messages (id, session_id, turn_id, task_id, at, origin, channel, state, sighted, text)
    SELECT i, session, i, i, at, 'human', 'host', 'read', 1, text FROM n;
INSERT INTO tasks (id, title, text, state, resolution, priority, asked_priority, project, host, former_session_id,
        source, message_id, created_at, updated_at, closed_at)
    SELECT i, text, text, iif(i % 10, 'done', 'todo'), iif(i % 10, 'finished', NULL), i / 10 % 5 + 1, 3, project,
        'claude-code', session, 'message', i, at, at, iif(i % 10, at + 60, NULL) FROM n;
INSERT INTO history (at, kind, actor, via, session_id, task_id, detail)
    SELECT n.at + step.i, 'task.noted', 'agent', 'terminal', n.session, n.i, '{}'
    FROM n, (SELECT i FROM n LIMIT 10) AS step ORDER BY 1
"""
_MEMORIES = 20


class Account:
    def __init__(self, sandbox, tasks, transcript_megabytes):
        self.sandbox = sandbox
        sandbox.carnet("install", "claude-code", "--yes")
        sandbox.carnet("list")
        with closing(self._connect()) as db, db:
            for statement in _LEDGER.split(";"):
                db.execute(statement, {"tasks": tasks, "now": time.time(), "project": str(sandbox.project)})
        for number in range(_MEMORIES):
            sandbox.carnet("remember", f"The totals of report {number} come from the invoices, before tax.")
        self.session = HookedSession(sandbox)
        self._fill_transcript(transcript_megabytes)

    def last_task(self):
        with closing(self._connect()) as db:
            return db.execute("SELECT max(id) FROM tasks").fetchone()[0]

    def _connect(self):
        return sqlite3.connect(self.sandbox.carnet_home / "carnet.db")

    def _fill_transcript(self, megabytes):
        result = {"type": "tool_result", "tool_use_id": "toolu_0", "content": "total 42\n" * 200}
        row = json.dumps({"type": "user", "message": {"role": "user", "content": [result]}}) + "\n"
        with self.session.transcript.open("w") as file:
            file.writelines(row for _ in range(megabytes * 2**20 // len(row)))
