-- In all three tables, an empty project means everywhere.
CREATE TABLE risk_levels (
    project TEXT NOT NULL,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    PRIMARY KEY (project, kind)
);

CREATE TABLE risk_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project TEXT NOT NULL,
    kind TEXT NOT NULL,
    pattern TEXT NOT NULL,
    reason TEXT NOT NULL
);

CREATE TABLE risk_observing (
    project TEXT NOT NULL PRIMARY KEY,
    observes INTEGER NOT NULL
);
