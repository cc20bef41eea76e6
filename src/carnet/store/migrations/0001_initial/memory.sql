CREATE TABLE working_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    state TEXT NOT NULL,
    project TEXT,
    host TEXT,
    session_id INTEGER REFERENCES sessions (id),
    turn_id INTEGER REFERENCES turns (id),
    created_at REAL NOT NULL,
    decided_at REAL
);

CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    words TEXT NOT NULL, -- The text as searches spell it.
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    project TEXT,
    session_id INTEGER REFERENCES sessions (id),
    author TEXT NOT NULL,
    created_at REAL NOT NULL,
    touched_at REAL NOT NULL,
    half_life REAL NOT NULL,
    recalls INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX memories_by_fingerprint ON memories (fingerprint);

CREATE VIRTUAL TABLE memory_index USING fts5 (words, tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TRIGGER memory_added AFTER INSERT ON memories BEGIN
    INSERT INTO memory_index (rowid, words) VALUES (new.id, new.words);
END;
CREATE TRIGGER memory_removed AFTER DELETE ON memories BEGIN
    DELETE FROM memory_index WHERE rowid = old.id;
END;

CREATE TABLE secrets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    projects TEXT NOT NULL,
    place TEXT NOT NULL,
    set_at REAL NOT NULL
);

CREATE TABLE secret_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    turn_id INTEGER NOT NULL REFERENCES turns (id),
    project TEXT NOT NULL,
    why TEXT NOT NULL,
    at REAL NOT NULL,
    outcome TEXT
);
