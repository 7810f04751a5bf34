-- The version of the rules by which the sweep's replies were read and graded. Only a regrade raises it.
ALTER TABLE sweep ADD grading integer NOT NULL DEFAULT 1;

-- A regrade under version 1 kept the verdicts of edited file and command checks, which later trials then met as edited.
-- So a regraded sweep whose trials come from several runs may be graded in two ways, which version 0 stands for.
UPDATE sweep SET grading = 0
WHERE number IN (SELECT sweep FROM snapshot WHERE version > 1)
    AND (SELECT count(DISTINCT coalesce(attempt.lead, attempt.number))
        FROM trial JOIN attempt ON attempt.number = trial.attempt WHERE trial.sweep = sweep.number) > 1;

-- Whether its cancel is not to wait for the calls that were sent.
ALTER TABLE sweep ADD cancel_forced boolean NOT NULL DEFAULT false;

-- Whether the service was asked to run its errors again, which the next service must know.
ALTER TABLE sweep ADD retry_errors boolean NOT NULL DEFAULT false;
