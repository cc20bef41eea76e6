CREATE TABLE access_keys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    created_at REAL NOT NULL,
    expires_at REAL
);
