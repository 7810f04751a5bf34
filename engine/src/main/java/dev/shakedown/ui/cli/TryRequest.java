package dev.shakedown.ui.cli;

/**
 * One step that a script asks of an open try.
 *
 * @param text the command, the call or the answer
 */
record TryRequest(Action action, String text) {
    enum Action {
        EXEC,
        CALL,
        FINISH,
        ABANDON
    }

    /** Whether its exit code is a command's, and so cannot be a grade's. */
    boolean runsSomething() {
        return action == Action.EXEC || action == Action.CALL;
    }

    TryReply refusal(String reason) {
        return runsSomething() ? TryReply.notRun(reason) : new TryReply(ExitCode.BAD_INPUT, "", "shakedown: " + reason);
    }
}
