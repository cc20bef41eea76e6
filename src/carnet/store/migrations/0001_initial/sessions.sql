CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host TEXT NOT NULL,
    external_id TEXT NOT NULL,
    project TEXT NOT NULL,
    cwd TEXT NOT NULL,
    transcript TEXT,
    transcript_cursor TEXT NOT NULL DEFAULT '',
    transcript_answer TEXT NOT NULL DEFAULT '',
    pid INTEGER,
    pid_birth TEXT,
    headless INTEGER NOT NULL DEFAULT 0,
    run_id INTEGER,
    started_at REAL NOT NULL,
    seen_at REAL NOT NULL,
    ended_at REAL,
    last_tool_at REAL,
    last_task_id INTEGER,
    untold_gains INTEGER NOT NULL DEFAULT 0,
    untold_losses INTEGER NOT NULL DEFAULT 0,
    briefed INTEGER NOT NULL DEFAULT 0,
    reminder_due INTEGER NOT NULL DEFAULT 0,
    UNIQUE (host, external_id)
);
CREATE INDEX sessions_open ON sessions (project) WHERE ended_at IS NULL;
CREATE INDEX sessions_by_process ON sessions (pid) WHERE pid IS NOT NULL;
CREATE INDEX sessions_by_run ON sessions (run_id) WHERE run_id IS NOT NULL;

CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    host_key TEXT,
    started_at REAL NOT NULL,
    ended_at REAL,
    ending TEXT,
    blocks INTEGER NOT NULL DEFAULT 0,
    answer_checksum INTEGER,
    answer TEXT NOT NULL DEFAULT ''
);
CREATE INDEX turns_by_session ON turns (session_id, id);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    turn_id INTEGER REFERENCES turns (id),
    task_id INTEGER,
    host_key TEXT,
    at REAL NOT NULL,
    origin TEXT NOT NULL,
    channel TEXT NOT NULL,
    state TEXT NOT NULL,
    sighted INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL,
    typed TEXT,
    UNIQUE (session_id, host_key)
);
CREATE INDEX messages_by_session ON messages (session_id, id);
CREATE INDEX messages_queued ON messages (session_id) WHERE state = 'queued';
CREATE INDEX messages_by_task ON messages (task_id) WHERE task_id IS NOT NULL;

CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    actor TEXT NOT NULL,
    via TEXT NOT NULL,
    session_id INTEGER,
    task_id INTEGER,
    ref INTEGER,
    detail TEXT NOT NULL
);
CREATE INDEX history_by_session ON history (session_id, id) WHERE session_id IS NOT NULL;
CREATE INDEX history_by_task ON history (task_id, id) WHERE task_id IS NOT NULL;
CREATE INDEX history_by_kind ON history (kind, at);
CREATE INDEX history_by_human ON history (at) WHERE actor = 'human';

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    audience TEXT NOT NULL,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    session_id INTEGER REFERENCES sessions (id),
    task_id INTEGER,
    message_id INTEGER,
    wakes INTEGER NOT NULL DEFAULT 0,
    at REAL NOT NULL,
    delivered_at REAL
);
CREATE INDEX outbox_pending ON outbox (session_id) WHERE delivered_at IS NULL;
CREATE INDEX outbox_by_audience ON outbox (audience, at);

CREATE TABLE listeners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    purpose TEXT NOT NULL,
    name TEXT NOT NULL,
    pid INTEGER NOT NULL,
    pid_birth TEXT,
    started_at REAL NOT NULL
);
CREATE INDEX listeners_by_session ON listeners (session_id, purpose);

CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    at REAL NOT NULL,
    reply TEXT NOT NULL
);
CREATE INDEX deliveries_by_age ON deliveries (at);

CREATE TABLE pauses (
    project TEXT PRIMARY KEY,
    until REAL NOT NULL
);
