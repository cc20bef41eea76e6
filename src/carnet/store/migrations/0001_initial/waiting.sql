CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    turn_id INTEGER NOT NULL REFERENCES turns (id),
    task_id INTEGER REFERENCES tasks (id) ON DELETE CASCADE,
    source TEXT NOT NULL,
    text TEXT NOT NULL,
    options TEXT NOT NULL DEFAULT '[]',
    gist TEXT NOT NULL,
    dialog_key TEXT,
    place INTEGER NOT NULL DEFAULT 0,
    on_screen INTEGER NOT NULL DEFAULT 0,
    by_subagent INTEGER NOT NULL DEFAULT 0,
    line_id INTEGER,
    escalated INTEGER NOT NULL DEFAULT 0,
    ends_answer INTEGER NOT NULL DEFAULT 0,
    at_once INTEGER NOT NULL DEFAULT 0,
    count INTEGER NOT NULL DEFAULT 1,
    asked_at REAL NOT NULL,
    moved_at REAL NOT NULL,
    due_at REAL NOT NULL,
    closed_at REAL,
    closing TEXT,
    answer TEXT NOT NULL DEFAULT '',
    message_id INTEGER,
    rule_id INTEGER,
    rule_name TEXT NOT NULL DEFAULT '',
    correction TEXT NOT NULL DEFAULT ''
);
CREATE INDEX questions_live ON questions (session_id) WHERE closed_at IS NULL OR on_screen;
CREATE INDEX questions_by_session ON questions (session_id, id);
CREATE INDEX questions_by_task ON questions (task_id);
CREATE INDEX questions_by_age ON questions (moved_at);
CREATE INDEX questions_by_closing ON questions (closing, closed_at);
CREATE INDEX questions_by_message ON questions (message_id) WHERE message_id IS NOT NULL;

-- Tasks and sessions end in many ways, none of which needs to know about questions.
-- A dialog outlives its task, and so does a question that ends the very answer that files the task.
CREATE TRIGGER questions_end_with_task AFTER UPDATE OF state ON tasks WHEN new.state = 'done' AND old.state <> 'done'
BEGIN
    UPDATE questions SET task_id = new.merged_into WHERE task_id = new.id AND new.merged_into IS NOT NULL;
    UPDATE questions SET closed_at = new.updated_at, closing = 'task_ended'
    WHERE task_id = new.id AND closed_at IS NULL AND NOT on_screen
        AND NOT (ends_answer AND (SELECT ended_at FROM turns WHERE id = turn_id) IS NULL);
END;

CREATE TRIGGER questions_end_with_session AFTER UPDATE OF ended_at ON sessions WHEN new.ended_at IS NOT NULL
BEGIN
    UPDATE questions
    SET closed_at = coalesce(closed_at, new.ended_at), closing = coalesce(closing, 'session_closed'), on_screen = 0
    WHERE session_id = new.id AND (closed_at IS NULL OR on_screen);
END;

CREATE TRIGGER questions_record_ending AFTER UPDATE OF closing ON questions
WHEN old.closing IS NULL AND new.closing IN ('task_ended', 'session_closed')
BEGIN
    INSERT INTO history (at, kind, actor, via, session_id, task_id, ref, detail)
    VALUES (
        new.closed_at, 'question.closed', 'system', 'carnet', new.session_id, new.task_id, new.id,
        '{"closing": "' || new.closing || '"}'
    );
END;

CREATE TRIGGER questions_forget_erased_message AFTER UPDATE OF text ON messages WHEN new.text = ''
BEGIN
    UPDATE questions SET answer = '' WHERE message_id = new.id;
END;

CREATE TRIGGER plans_forget_erased_heading AFTER UPDATE OF text ON cards WHEN new.kind = 'plan' AND new.text = ''
BEGIN
    UPDATE card_lines SET summary = kind WHERE card_id = new.id;
END;

CREATE TABLE quick_replies (
    id INTEGER PRIMARY KEY REFERENCES turns (id),
    task_id INTEGER REFERENCES tasks (id) ON DELETE CASCADE,
    texts TEXT NOT NULL
);
CREATE INDEX quick_replies_by_task ON quick_replies (task_id);

CREATE TABLE inbox_marks (
    id INTEGER PRIMARY KEY,
    reopened INTEGER NOT NULL,
    at REAL NOT NULL,
    row_at REAL NOT NULL
);
CREATE INDEX inbox_marks_by_age ON inbox_marks (at);
CREATE INDEX tasks_open_by_age ON tasks (updated_at) WHERE state <> 'done';

CREATE TABLE pilot_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    words TEXT NOT NULL,
    project TEXT,
    host TEXT,
    action TEXT NOT NULL,
    answer TEXT NOT NULL
);

CREATE TABLE hands (
    id INTEGER PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    holder TEXT NOT NULL
);
