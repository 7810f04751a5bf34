-- A person's verdict on a trial. The trial's row has that verdict, and what its checks say waits here.
CREATE TABLE review (
    sweep                integer NOT NULL REFERENCES sweep ON DELETE CASCADE,
    model                integer NOT NULL,
    task                 integer NOT NULL,
    repeat               integer NOT NULL,
    passed               boolean NOT NULL,
    why                  text NOT NULL,
    reviewed_at          timestamptz NOT NULL DEFAULT now(),
    checked_status       text NOT NULL DEFAULT 'passed',
    checked_blame        text,
    checked_cause        text,
    checked_reason       text,
    checked_check_name   text,
    checked_circumstance text,
    PRIMARY KEY (sweep, model, task, repeat)
);

-- The reviewer's reason, if the grade was a person's.
ALTER TABLE earlier_grade ADD review text;

-- Whether it came from an archive. The attempts of its trials and calls are then negative, so every later one is greater.
ALTER TABLE sweep ADD imported boolean NOT NULL DEFAULT false;

-- Set on the copy of an archive that one command reads: that command's attempt. Nobody else sees such a sweep.
ALTER TABLE sweep ADD reader integer;
ALTER TABLE sweep DROP CONSTRAINT sweep_id_key;
CREATE UNIQUE INDEX ON sweep (id) WHERE reader IS NULL;
