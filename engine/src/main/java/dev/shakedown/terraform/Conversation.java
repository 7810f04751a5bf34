package dev.shakedown.terraform;

import dev.shakedown.core.Blame;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Message;
import dev.shakedown.core.Model;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Submission;
import dev.shakedown.core.Trial;
import dev.shakedown.solver.Replies;
import dev.shakedown.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One trial's turns with the model. */
final class Conversation {
    private final Trial trial;
    private final Workspace workspace;
    private final boolean acceptWords;
    private final List<Message> messages;
    private int turn;
    private String answer = "";

    /** The failure if the turns ran out now. A reply without code leaves it as it is. */
    private Failure standing = new Failure(Cause.NO_ANSWER, "no reply held any code");

    Conversation(Trial trial, Workspace workspace, boolean acceptWords) {
        this.trial = trial;
        this.workspace = workspace;
        this.acceptWords = acceptWords;
        this.messages = new ArrayList<>(workspace.briefing().messages(trial.prompt(), acceptWords));
    }

    Submission hold() throws InterruptedException {
        Failure failure;
        try {
            failure = takeTurns().orElse(null);
        } catch (Fault e) {
            if (e.failure().blame() != Blame.MODEL) {
                throw e;
            }
            failure = e.failure();
        }
        return new Submission(
                answer,
                Math.max(0, turn - 1),
                Texts.label(workspace.furthest()),
                workspace.link().scores(),
                failure);
    }

    private Optional<Failure> takeTurns() throws InterruptedException {
        Model model = trial.model(Role.SOLVER);
        while (true) {
            turn++;
            Reply reply = model.reply(new Request(messages, List.of()));
            answer = Replies.visibleText(reply);
            workspace.hear(answer);
            if (reply.finish() == Reply.Finish.REFUSED) {
                return Replies.shortfall(reply);
            }
            Optional<String> feedback = respond(reply.finish() == Reply.Finish.TRUNCATED);
            if (feedback.isEmpty()) {
                return Optional.empty();
            }
            if (turn >= trial.maxIterations()) {
                return Replies.shortfall(reply).or(() -> Optional.of(standing));
            }
            // Some providers turn down a conversation that has an empty message.
            messages.add(Message.assistant(answer.isEmpty() ? "(no answer)" : answer));
            messages.add(Message.user(feedback.get()));
        }
    }

    /** @return what to tell the model, or empty if it is done */
    private Optional<String> respond(boolean truncated) throws InterruptedException {
        Edits edits = Edits.extract(answer);
        if (truncated && (edits.files().isEmpty() || edits.openEnded())) {
            // Half a file can apply cleanly, which would end the trial on code that the model never meant.
            return feedback("cut-off", Map.of());
        }
        if (edits.files().isEmpty()) {
            return acceptWords && !answer.isEmpty() ? Optional.empty() : feedback("no-code", Map.of());
        }
        List<String> refusals = workspace.refusals(edits.files());
        if (!refusals.isEmpty()) {
            String reasons = Texts.abridge(String.join("\n", refusals), 4000);
            attach("refused.log", reasons);
            standing = new Failure(
                    workspace.forbids(edits.files()) ? Cause.FORBIDDEN_ACTION : Cause.TURN_LIMIT,
                    Texts.abridge(String.join("; ", refusals), 1000));
            return feedback("refused", Map.of("reasons", reasons));
        }
        Run run;
        try {
            run = workspace.deploy(edits.files(), this::attach);
        } finally {
            // Outside the turn's folder, where a file of the model's could pose as it.
            trial.attach("steps/turn-" + turn + ".json", workspace.takeMeasurements());
        }
        if (run.applied()) {
            return Optional.empty();
        }
        standing = new Failure(
                Cause.TURN_LIMIT,
                run.failedStep() + " still failed when the turns ran out: " + Texts.abridge(run.error(), 1000));
        return feedback(
                "failed",
                Map.of(
                        "step",
                        run.failedStep(),
                        "errors",
                        run.error(),
                        "files",
                        String.join(", ", workspace.code().files().entries().keySet())));
    }

    private void attach(String name, String text) {
        trial.attach("turn-" + turn + "/" + name, text);
    }

    private static Optional<String> feedback(String name, Map<String, String> values) {
        return Optional.of(Briefing.text(name, values));
    }
}
