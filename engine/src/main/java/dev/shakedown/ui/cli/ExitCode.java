package dev.shakedown.ui.cli;

/** Part of the public contract. */
final class ExitCode {
    /** Finished, whatever the scores. */
    static final int OK = 0;

    /** A gate was missed, or a task is invalid. */
    static final int REJECTED = 1;

    static final int BAD_INPUT = 2;

    /** Incomplete (errors, budget or quota), a gate with no verdict, or nothing could run. */
    static final int INCOMPLETE = 3;

    /** A try is not graded yet, since its task asks for more. */
    static final int GOES_ON = 4;

    /** A try's command or call did not run to its end, so it has no exit code of its own. */
    static final int NOT_RUN = 125;

    /** Our own bug, outside any trial. */
    static final int BUG = 70;

    static final int INTERRUPTED = 130;

    private ExitCode() {}
}
