-- The version of the rules by which the sweep's replies were read and graded. Only a regrade raises it.
ALTER TABLE sweep ADD grading integer NOT NULL DEFAULT 1;

-- Whether its cancel is not to wait for the calls that were sent.
ALTER TABLE sweep ADD cancel_forced boolean NOT NULL DEFAULT false;

-- Whether the service was asked to run its errors again, which the next service must know.
ALTER TABLE sweep ADD retry_errors boolean NOT NULL DEFAULT false;
