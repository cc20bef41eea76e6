CREATE TABLE schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cron TEXT NOT NULL,
    zone TEXT NOT NULL,
    text TEXT NOT NULL,
    project TEXT NOT NULL,
    host TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    minutes INTEGER,
    created_at REAL NOT NULL,
    next_at REAL
);

CREATE TABLE webhooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL,
    project TEXT NOT NULL,
    host TEXT,
    worktree INTEGER NOT NULL,
    minutes INTEGER,
    created_at REAL NOT NULL
);

CREATE TABLE webhook_calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    webhook_id INTEGER NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    UNIQUE (webhook_id, digest)
);
CREATE INDEX webhook_calls_by_time ON webhook_calls (webhook_id, at);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL,
    task_id INTEGER REFERENCES tasks (id) ON DELETE SET NULL,
    session_id INTEGER REFERENCES sessions (id),
    project TEXT NOT NULL,
    host TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    minutes INTEGER,
    source TEXT NOT NULL,
    source_id INTEGER,
    pid INTEGER,
    pid_birth TEXT,
    cancelling INTEGER NOT NULL DEFAULT 0,
    news_id INTEGER NOT NULL DEFAULT 0,
    cause TEXT NOT NULL DEFAULT '',
    created_at REAL NOT NULL,
    started_at REAL,
    ended_at REAL
);
CREATE INDEX runs_by_state ON runs (state);
CREATE INDEX runs_by_task ON runs (task_id);
CREATE INDEX runs_by_source ON runs (source, source_id);
CREATE INDEX runs_by_end ON runs (ended_at);

-- A run repeats its task's words: in the line that proposed it, its prompt, its answers and the cause of a failure.
CREATE TRIGGER runs_forget_task BEFORE DELETE ON tasks
BEGIN
    UPDATE card_lines SET summary = kind, leaving = '', proposal = '{}'
    WHERE id IN (SELECT source_id FROM runs WHERE task_id = old.id AND source = 'card');
    UPDATE messages SET text = '', typed = NULL
    WHERE channel = 'host' AND origin = 'machine' AND session_id IN (SELECT session_id FROM runs WHERE task_id = old.id);
    UPDATE turns SET answer = '' WHERE session_id IN (SELECT session_id FROM runs WHERE task_id = old.id);
    UPDATE sessions SET transcript_answer = '' WHERE id IN (SELECT session_id FROM runs WHERE task_id = old.id);
    UPDATE runs SET cause = '' WHERE task_id = old.id;
END;
