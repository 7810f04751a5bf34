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

-- A failure's facts beside its cause: the check that gave it, and what tells it from others of that cause.
ALTER TABLE trial ADD check_name text, ADD circumstance text;
ALTER TABLE earlier_grade ADD check_name text, ADD circumstance text;

-- Until now these facts, and a check's remark, stood only in the wording. The patterns are that wording.
DO $$
DECLARE
    of_check constant text := '^check ''(.*?)'' (?:failed|gave no verdict)(?:: |$)';
    grades text;
BEGIN
    FOREACH grades IN ARRAY ARRAY['trial', 'earlier_grade'] LOOP
        EXECUTE format($sql$
            UPDATE %I SET check_name = (regexp_match(reason, $1))[1], circumstance = CASE
                WHEN cause = 'wrong_result' AND reason ~ $1
                    AND regexp_replace(reason, $1, '') ~ '^the answer (is not JSON|holds no number); '
                    THEN 'unreadable_answer'
                WHEN cause = 'unavailable'
                    AND reason ~ 'the provider ''[^'']*'' failed(: no (whole reply|progress) within the | \(HTTP (408|504|524): )'
                    THEN 'call_timed_out'
                WHEN reason ~ '^(a content filter stopped the request|the server could not parse)' THEN 'request_rejected'
                WHEN cause = 'time_limit' AND reason LIKE '%%in a call to the model' THEN 'in_model_call'
            END
            WHERE cause IS NOT NULL$sql$, grades) USING of_check;
    END LOOP;

    -- A quote within a JSON text is escaped, so these match only the fields themselves.
    FOREACH grades IN ARRAY ARRAY['trial_body', 'earlier_grade'] LOOP
        EXECUTE format($sql$
            UPDATE %I SET checks = decode(regexp_replace(regexp_replace(regexp_replace(encode(checks, 'escape'),
                '("decides":\w+,)("detail":"skipped: nothing to check; )', '\1"remark":"nothing_to_check",\2', 'g'),
                '("decides":\w+,)("detail":"skipped: )', '\1"remark":"skipped",\2', 'g'),
                '("passed":false,)("detail":"the answer (is not JSON|holds no number); )', '\1"remark":"unreadable_answer",\2', 'g'),
                'escape')
            WHERE encode(checks, 'escape') ~ '"detail":"(skipped: |the answer (is not JSON|holds no number); )'$sql$, grades);
    END LOOP;
END $$;

-- A regrade takes the model's own failure from the evidence.
UPDATE trial_body
SET evidence = convert_to('{"circumstance":"' || circumstance || '",', 'UTF8') || substring(evidence FROM 2)
FROM trial
WHERE (trial.sweep, trial.model, trial.task, trial.repeat)
        = (trial_body.sweep, trial_body.model, trial_body.task, trial_body.repeat)
    AND circumstance IN ('request_rejected', 'in_model_call') AND evidence <> 'null';
