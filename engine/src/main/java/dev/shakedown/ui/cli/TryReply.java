package dev.shakedown.ui.cli;

import dev.shakedown.engine.person.PersonTurn;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Secrets;

/**
 * What one step of a try gives its user.
 *
 * @param message for standard error
 */
record TryReply(int exitCode, String output, String message) {
    static TryReply question(int exitCode, PersonTurn turn, String message) {
        String tools = turn.hasTools() ? "\n" + turn.toolDescriptions() + "\n" : "";
        return new TryReply(exitCode, DisplayValues.text(turn.question() + "\n" + tools), message);
    }

    static TryReply ofCommand(PersonTurn turn, String command) throws InterruptedException {
        try {
            MachineSession.Output output = turn.run(command);
            return new TryReply(output.exitCode(), output.stdout(), "");
        } catch (ToolError error) {
            return notRun(String.valueOf(error.getMessage()));
        }
    }

    /** @param call a tool's name, and then its arguments as a JSON object */
    static TryReply ofCall(PersonTurn turn, String call) throws InterruptedException {
        String[] words = call.strip().split("\\s+", 2);
        try {
            String result = turn.call(words[0], words.length > 1 ? words[1] : "");
            return new TryReply(ExitCode.OK, result.stripTrailing() + "\n", "");
        } catch (ToolError error) {
            return notRun(String.valueOf(error.getMessage()));
        }
    }

    static TryReply notRun(String reason) {
        return new TryReply(ExitCode.NOT_RUN, "", "shakedown: " + reason);
    }

    static TryReply grade(TrialOutcome outcome, Secrets secrets) {
        StringBuilder text = new StringBuilder();
        for (TrialOutcome.Finding finding : outcome.checks()) {
            CheckVerdict verdict = finding.verdict();
            String mark = verdict.passed() == null ? "none" : verdict.passed() ? "pass" : "FAIL";
            String line = finding.name()
                    + (finding.decides() ? "" : " (does not decide)")
                    + (verdict.score() == null ? "" : ", score " + verdict.score())
                    + (verdict.detail().isBlank() ? "" : ": " + verdict.detail());
            text.append(mark + "  " + DisplayValues.line(secrets.mask(line)) + "\n");
        }
        text.append(DisplayValues.line(secrets.mask(DisplayValues.outcome(outcome))) + "\n");
        int code = switch (outcome.status()) {
            case PASSED -> ExitCode.OK;
            case FAILED -> ExitCode.REJECTED;
            case ERROR, SKIPPED -> ExitCode.INCOMPLETE;
        };
        return new TryReply(code, text.toString(), "");
    }

    /** A command's output is left as it is for a script, and made safe for a screen. */
    int print(Terminal terminal) {
        terminal.out().print(terminal.invocation().terminal() ? DisplayValues.text(output) : output);
        terminal.out().flush();
        if (!message.isEmpty()) {
            terminal.say(message);
        }
        return exitCode;
    }
}
