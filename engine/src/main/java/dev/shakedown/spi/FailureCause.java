package dev.shakedown.spi;

/** Why a trial did not pass. Each cause has one owner. The names are stored, so they are never changed. */
public enum FailureCause {
    /** A deciding check failed. */
    WRONG_RESULT(Blame.MODEL),
    /** No reply held anything that the solver could use, or only the final answer was missing. */
    NO_ANSWER(Blame.MODEL),
    /** The model declined, or a content filter stopped it. */
    REFUSAL(Blame.MODEL),
    /** The reply was cut off at its token cap, or the trial passed its limit on tokens. */
    TOKEN_LIMIT(Blame.MODEL),
    CONTEXT_OVERFLOW(Blame.MODEL),
    TURN_LIMIT(Blame.MODEL),
    /** The trial passed its limit on working time. */
    TIME_LIMIT(Blame.MODEL),
    FORBIDDEN_ACTION(Blame.MODEL),
    /** The model's own command ran out of time. */
    TIMEOUT(Blame.MODEL),
    /** The model's own command ran out of memory, disk, processes or output. */
    RESOURCE_LIMIT(Blame.MODEL),

    THROTTLED(Blame.PROVIDER),
    /** Server errors, or a stalled or broken stream, after all retries. */
    UNAVAILABLE(Blame.PROVIDER),
    OUT_OF_QUOTA(Blame.PROVIDER),
    /** A bad key, an unknown model name or a refused parameter. */
    MISCONFIGURED(Blame.PROVIDER),
    /** The server dropped part of the prompt without saying so. */
    PROMPT_CUT(Blame.PROVIDER),
    /** The judge refused, was cut off, ran out of context or gave no readable verdict. */
    JUDGE_FAILED(Blame.PROVIDER),

    SETUP_FAILED(Blame.ENVIRONMENT),
    ENVIRONMENT_LOST(Blame.ENVIRONMENT),
    /** A valid request that a simulator lacks. */
    SIMULATOR_GAP(Blame.ENVIRONMENT),
    /** The trial cannot run here, and is skipped. */
    UNSUPPORTED(Blame.ENVIRONMENT),

    BROKEN_CHECK(Blame.TASK),
    BROKEN_FIXTURE(Blame.TASK),
    /** A regrade could not put the checks that grade the task's other trials to this one. */
    NOT_REGRADED(Blame.TASK),

    BUG(Blame.HARNESS);

    private final Blame blame;

    FailureCause(Blame blame) {
        this.blame = blame;
    }

    public Blame blame() {
        return blame;
    }

    /** Of a trial that ends for this cause. */
    public TrialStatus status() {
        if (this == UNSUPPORTED) {
            return TrialStatus.SKIPPED;
        }
        return blame == Blame.MODEL ? TrialStatus.FAILED : TrialStatus.ERROR;
    }
}
