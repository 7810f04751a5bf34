package dev.shakedown.engine.check;

import dev.shakedown.engine.reply.ReasoningMarks;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks the sweep's judge, in a fresh conversation with no tools, whether the answer meets a standard. */
public record JudgeCheck(String standard) implements Check {
    static final CheckKind KIND =
            new CheckKind(List.of("judge"), List.of(), (check, scope) -> read(check.get("judge")));

    private static final String SYSTEM = JarResources.text(JudgeCheck.class, "judge-system.txt");
    private static final String REQUEST = JarResources.text(JudgeCheck.class, "judge-request.txt");

    private static final String REPEATED_REQUEST = JarResources.text(JudgeCheck.class, "judge-again.txt");

    /** The characters of an answer that a judge is first shown when its context is not known. */
    private static final int DEFAULT_ANSWER_LIMIT = 300_000;

    /** Every judge is expected to hold so many characters of an answer. */
    private static final int LOWEST_ANSWER_LIMIT = 8_000;

    private static final Set<FailureCause> TOO_LONG = Set.of(FailureCause.CONTEXT_OVERFLOW, FailureCause.PROMPT_CUT);

    private static final int LONGEST_REASONS = 2_000;

    private static Check read(InputNode node) {
        Optional<String> standard = node.required().text().map(String::strip);
        if (standard.filter(String::isEmpty).isPresent()) {
            node.problem("'judge' is empty; say what the answer must do to pass");
        }
        return new JudgeCheck(standard.orElse(""));
    }

    @Override
    public boolean readsOnlyAnswer() {
        return true;
    }

    @Override
    public CheckVerdict check(Evidence evidence) throws InterruptedException {
        if (evidence.answer().isBlank()) {
            return CheckVerdict.fail("the answer is empty");
        }
        Trial trial = evidence.trial();
        if (trial == null) {
            throw new TrialFault(FailureCause.BROKEN_CHECK, "a judge can be asked only during a trial");
        }
        // Without a bound, a model could leave the denominator by overflowing its judge's context.
        int limit = trial.judgeContextWindow().map(JudgeCheck::answerLimit).orElse(DEFAULT_ANSWER_LIMIT);
        while (true) {
            try {
                return judge(trial, evidence, Json.quote(evidence.answer(), limit));
            } catch (TrialFault fault) {
                int shown = Math.min(limit, evidence.answer().length());
                if (!TOO_LONG.contains(fault.failure().cause()) || shown <= LOWEST_ANSWER_LIMIT) {
                    throw asJudgeFault(fault);
                }
                limit = Math.max(LOWEST_ANSWER_LIMIT, shown / 2);
            }
        }
    }

    /** In characters, at three to a token. A tenth of the context is left for the task and the judge's reply. */
    private static int answerLimit(int tokens) {
        return Math.clamp(tokens * 9L / 10 * 3, LOWEST_ANSWER_LIMIT, Integer.MAX_VALUE);
    }

    private CheckVerdict judge(Trial trial, Evidence evidence, String quoted) throws InterruptedException {
        // An answer cannot hold its own hash, so a judge that quotes it never repeats a verdict that counts.
        String hash = Hashes.hex(standard, quoted).substring(0, 12);
        // The prompt is given without hints, so that runs with and without them are judged alike.
        Map<String, String> values = Map.of(
                "task",
                Placeholders.fill(trial.wording(), evidence.variables()),
                "standard",
                Placeholders.fill(standard, evidence.variables()),
                "answer",
                quoted,
                "mark",
                "VERDICT-" + hash);
        Model judge = trial.model(ModelRole.JUDGE);
        Message system = Message.system(SYSTEM);
        Message question = Message.user(Placeholders.fill(REQUEST, values));
        String reasons = visibleText(judge.reply(ModelRequest.of(system, question)));
        Optional<Boolean> passed = JudgeVerdict.read(reasons, hash);
        if (passed.isEmpty()) {
            // Some providers turn down a conversation that has an empty message.
            Message unclear = Message.assistant(reasons.isEmpty() ? "(no answer)" : reasons);
            String second = visibleText(judge.reply(ModelRequest.of(
                    system, question, unclear, Message.user(Placeholders.fill(REPEATED_REQUEST, values)))));
            passed = JudgeVerdict.read(second, hash);
            reasons = (reasons + "\n\nAsked again: " + second).strip();
        }
        if (passed.isEmpty()) {
            throw new TrialFault(
                    FailureCause.JUDGE_FAILED, "the judge's verdict is unreadable: " + ShownValues.value(reasons));
        }
        return new CheckVerdict(passed.get(), null, Texts.abridge(reasons, LONGEST_REASONS));
    }

    @Override
    public boolean live() {
        return true;
    }

    @Override
    public boolean judged() {
        return true;
    }

    /** Asks the judge once, and gives what it said without its reasoning. */
    public static String ask(Trial trial, ModelRequest request) throws InterruptedException {
        try {
            return visibleText(trial.model(ModelRole.JUDGE).reply(request));
        } catch (TrialFault fault) {
            throw asJudgeFault(fault);
        }
    }

    /** What would be the failure of a model under test is an error when it happens to a judge. */
    private static TrialFault asJudgeFault(TrialFault fault) {
        Failure failure = fault.failure();
        return failure.cause() == FailureCause.JUDGE_FAILED
                ? fault
                : new TrialFault(new Failure(
                                failure.blame() == Blame.MODEL ? FailureCause.JUDGE_FAILED : failure.cause(),
                                "the judge gave no reply: " + failure.reason())
                        .with(failure.circumstance()));
    }

    private static String visibleText(ModelReply reply) {
        return switch (reply.finish()) {
            case COMPLETE -> ReasoningMarks.remove(reply.message().text());
            case REFUSED ->
                throw new TrialFault(FailureCause.JUDGE_FAILED, "the judge refused, or a content filter stopped it");
            case TRUNCATED -> throw new TrialFault(FailureCause.JUDGE_FAILED, "the judge was cut off at its token cap");
        };
    }
}
