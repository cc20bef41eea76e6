CREATE TABLE notified_rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    row_key TEXT NOT NULL,
    sent_at REAL NOT NULL
);
CREATE INDEX notified_rows_by_key ON notified_rows (row_key);
CREATE INDEX notified_rows_by_time ON notified_rows (sent_at);
