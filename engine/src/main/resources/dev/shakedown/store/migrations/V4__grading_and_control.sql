-- The version of the rules by which the sweep's replies were read and graded. Only a regrade raises it.
ALTER TABLE sweep ADD grading integer NOT NULL DEFAULT 1;
