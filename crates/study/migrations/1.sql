-- One schema for SQLite and PostgreSQL. Times are milliseconds since 1970, and "none" is empty text or zero.

CREATE TABLE studies (
    name TEXT PRIMARY KEY,
    version BIGINT NOT NULL,
    status TEXT NOT NULL,
    -- Every writer raises this first, which makes the servers of a study take turns.
    turn BIGINT NOT NULL
);

CREATE TABLE versions (
    study TEXT NOT NULL,
    version BIGINT NOT NULL,
    digest TEXT NOT NULL,
    published_at BIGINT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (study, version)
);

CREATE TABLE participants (
    -- The hash of the study's name and the participant's secret.
    token TEXT PRIMARY KEY,
    study TEXT NOT NULL,
    pseudonym TEXT NOT NULL,
    version BIGINT NOT NULL,
    panel_id TEXT NOT NULL,
    panel_study TEXT NOT NULL,
    panel_session TEXT NOT NULL,
    invitation TEXT NOT NULL,
    code TEXT NOT NULL,
    consent TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    cohort BIGINT NOT NULL,
    standing TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    place TEXT NOT NULL
);
CREATE UNIQUE INDEX participants_by_pseudonym ON participants (study, pseudonym);
CREATE INDEX participants_by_panel_id ON participants (study, panel_id);

CREATE TABLE answers (
    study TEXT NOT NULL,
    participant TEXT NOT NULL,
    step BIGINT NOT NULL,
    answered_at BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (study, participant, step)
);

CREATE TABLE tallies (
    study TEXT NOT NULL,
    -- The hash of a block's name and a text, so that counts carry over to the next version.
    item BIGINT NOT NULL,
    answers BIGINT NOT NULL,
    logit DOUBLE PRECISION NOT NULL,
    information DOUBLE PRECISION NOT NULL,
    turn BIGINT NOT NULL,
    PRIMARY KEY (study, item)
);
CREATE INDEX tallies_by_turn ON tallies (study, turn);

CREATE TABLE invitations (
    token TEXT PRIMARY KEY,
    study TEXT NOT NULL,
    id TEXT NOT NULL,
    label TEXT NOT NULL,
    is_preview BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT NOT NULL
);

-- The owner's secret, which does not expire, and their sessions.
CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
