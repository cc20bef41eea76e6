CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    turn_id INTEGER NOT NULL REFERENCES turns (id),
    asked_turn_id INTEGER NOT NULL REFERENCES turns (id),
    task_id INTEGER,
    text TEXT NOT NULL DEFAULT '',
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX cards_by_session ON cards (session_id, asked_turn_id);
CREATE INDEX cards_by_expiry ON cards (expires_at);

CREATE TABLE card_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER NOT NULL REFERENCES cards (id),
    number INTEGER NOT NULL,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    by_words INTEGER NOT NULL,
    summary TEXT NOT NULL,
    target TEXT NOT NULL,
    names TEXT NOT NULL DEFAULT '[]',
    git_commit TEXT,
    command TEXT NOT NULL DEFAULT '',
    directory TEXT NOT NULL DEFAULT '',
    call_digest TEXT,
    leaving TEXT NOT NULL DEFAULT '',
    proposal TEXT NOT NULL DEFAULT 'null',
    state TEXT NOT NULL DEFAULT 'pending',
    created_at REAL NOT NULL,
    decided_at REAL,
    decided_via TEXT,
    message_id INTEGER,
    reason TEXT NOT NULL DEFAULT '',
    overturned TEXT NOT NULL DEFAULT 'null',
    lifted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (card_id, number)
);
CREATE INDEX card_lines_by_target ON card_lines (kind, target);
CREATE INDEX card_lines_by_session ON card_lines (session_id, state);
CREATE INDEX card_lines_by_message ON card_lines (message_id) WHERE message_id IS NOT NULL;

CREATE TABLE green_lights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    scope TEXT NOT NULL,
    project TEXT NOT NULL,
    session_id INTEGER REFERENCES sessions (id),
    task_id INTEGER,
    message_id INTEGER,
    sentence TEXT NOT NULL DEFAULT '',
    targets TEXT NOT NULL DEFAULT '[]',
    narrowed_to TEXT,
    given_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    revoked_at REAL,
    uses INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX green_lights_by_expiry ON green_lights (expires_at);
CREATE INDEX green_lights_by_message ON green_lights (message_id) WHERE message_id IS NOT NULL;

CREATE TABLE consent_uses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    turn_id INTEGER REFERENCES turns (id),
    line_id INTEGER REFERENCES card_lines (id),
    light_id INTEGER REFERENCES green_lights (id),
    call_key TEXT NOT NULL,
    kind TEXT NOT NULL,
    summary TEXT NOT NULL,
    at REAL NOT NULL,
    given_back INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX consent_uses_by_call ON consent_uses (session_id, call_key);
