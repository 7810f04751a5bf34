package dev.shakedown.benchmarks.terraform;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One trial's turns with the model. */
final class TerraformTurns {
    private final Trial trial;
    private final TerraformWorkspace workspace;
    private final ReplyRules rules;
    private final List<Message> messages;
    private int turn;
    private String answer = "";

    /** The failure if the turns ran out now. A reply without code leaves it as it is. */
    private Failure pendingFailure = new Failure(FailureCause.NO_ANSWER, "no reply held any code");

    TerraformTurns(Trial trial, TerraformWorkspace workspace, ReplyRules rules) {
        this.trial = trial;
        this.workspace = workspace;
        this.rules = rules;
        this.messages = new ArrayList<>(workspace.prompts().messages(trial.prompt(), rules));
    }

    Submission run() throws InterruptedException {
        Failure failure;
        try {
            Optional<Agent> agent = trial.agent();
            failure = (agent.isPresent() ? runAgent(agent.get()) : takeTurns()).orElse(null);
        } catch (TrialFault e) {
            failure = e.modelFailureOrRethrow();
        }
        return new Submission(
                answer,
                Math.max(0, turn - 1),
                Texts.label(workspace.furthest()),
                workspace.link().scores(),
                failure);
    }

    private Optional<Failure> takeTurns() throws InterruptedException {
        Model model = trial.model(ModelRole.SOLVER);
        while (true) {
            turn++;
            ModelReply reply = model.reply(new ModelRequest(messages, List.of()));
            answer = ReplyReader.visibleText(reply);
            workspace.recordReply(answer);
            if (reply.finish() == ModelReply.Finish.REFUSED) {
                return ReplyReader.shortfall(reply);
            }
            Optional<String> feedback =
                    respond(ReplyFiles.extract(answer), reply.finish() == ModelReply.Finish.TRUNCATED);
            if (feedback.isEmpty()) {
                return Optional.empty();
            }
            if (turn >= trial.maxIterations()) {
                return ReplyReader.shortfall(reply).or(() -> Optional.of(pendingFailure));
            }
            // Some providers turn down a conversation that has an empty message.
            messages.add(Message.assistant(answer.isEmpty() ? "(no answer)" : answer));
            messages.add(Message.user(feedback.get()));
        }
    }

    /** What the agent leaves stands for a reply. All of its runs together have the calls that a model has. */
    private Optional<Failure> runAgent(Agent agent) throws InterruptedException {
        String again = "";
        for (int calls = 0; calls < trial.maxIterations(); ) {
            turn++;
            TerraformPrompts prompts = workspace.prompts();
            Agent.Edits edits = agent.edit(
                    prompts.installation().folderOf(workspace.code().files()),
                    prompts.forAgent(trial.prompt(), rules) + again,
                    ToolLoopSolver.DEFAULT.limitsOfAgent(trial.maxIterations() - calls));
            calls += Math.max(1, edits.calls());
            answer = edits.submission().answer();
            workspace.recordReply(answer);
            if (edits.submission().failure() != null) {
                return Optional.of(edits.submission().failure());
            }
            Map<String, String> files = new TreeMap<>(edits.written());
            edits.deleted().forEach(path -> files.put(path, ""));
            Optional<String> feedback = respond(new ReplyFiles(files, false), false);
            if (feedback.isEmpty()) {
                return Optional.empty();
            }
            again = "\n\n"
                    + TerraformPrompts.text(
                            "agent-again",
                            Map.of("feedback", files.isEmpty() ? rules.reminderForAgent() : feedback.get()));
        }
        return Optional.of(pendingFailure);
    }

    /** @return what to tell the model, or empty if it is done */
    private Optional<String> respond(ReplyFiles edits, boolean truncated) throws InterruptedException {
        if (truncated && (edits.files().isEmpty() || edits.openEnded())) {
            // Half a file can apply cleanly, which would end the trial on code that the model never meant.
            return feedback("cut-off", Map.of());
        }
        if (edits.files().isEmpty()) {
            return rules.isFinal(answer) ? Optional.empty() : Optional.of(rules.reminder());
        }
        List<String> refusals = workspace.refusals(edits.files());
        if (!refusals.isEmpty()) {
            String reasons = Texts.abridge(String.join("\n", refusals), 4000);
            attach("refused.log", reasons);
            pendingFailure = new Failure(
                    workspace.forbids(edits.files()) ? FailureCause.FORBIDDEN_ACTION : FailureCause.TURN_LIMIT,
                    Texts.abridge(String.join("; ", refusals), 1000));
            return feedback("refused", Map.of("reasons", reasons));
        }
        TerraformRun run;
        try {
            run = workspace.deploy(edits.files(), this::attach);
        } finally {
            // Outside the turn's folder, where a file of the model's could pose as it.
            trial.attach("steps/turn-" + turn + ".json", workspace.takeMeasurements());
        }
        if (workspace.isDone(run)) {
            return Optional.empty();
        }
        pendingFailure = new Failure(
                FailureCause.TURN_LIMIT,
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
        return Optional.of(TerraformPrompts.text(name, values));
    }
}
