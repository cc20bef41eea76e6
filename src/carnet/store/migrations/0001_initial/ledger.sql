CREATE TABLE tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    resolution TEXT,
    priority INTEGER NOT NULL CHECK (priority BETWEEN 1 AND 5),
    asked_priority INTEGER NOT NULL,
    locked INTEGER NOT NULL DEFAULT 0,
    project TEXT NOT NULL,
    host TEXT,
    session_id INTEGER REFERENCES sessions (id),
    former_session_id INTEGER REFERENCES sessions (id),
    source TEXT NOT NULL,
    message_id INTEGER,
    merged_into INTEGER,
    why TEXT NOT NULL DEFAULT '',
    flag TEXT,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    started_at REAL,
    closed_at REAL,
    text TEXT NOT NULL
);
CREATE INDEX tasks_queue ON tasks (session_id, priority, id) WHERE state <> 'done';
CREATE INDEX tasks_open ON tasks (project, priority, id) WHERE state <> 'done';
CREATE INDEX tasks_on_offer ON tasks (project, priority, id) WHERE state <> 'done' AND session_id IS NULL
    AND (state <> 'later' AND (locked OR source = 'human') OR flag = 'abandoned');
CREATE INDEX tasks_closed ON tasks (closed_at) WHERE state = 'done';
CREATE INDEX tasks_by_message ON tasks (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX tasks_merged ON tasks (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE task_notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    task_id INTEGER NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    author TEXT NOT NULL,
    at REAL NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX task_notes_by_task ON task_notes (task_id);
