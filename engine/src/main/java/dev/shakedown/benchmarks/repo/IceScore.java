package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.check.JudgeCheck;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The ICE score (Zhuo, 2024): a judge's marks for usefulness and for functional correctness, each from 0 to 4, as a
 * share of 8. As in FirstMate's benchmark, the judge sees the request and the commit, and not the repository.
 */
final class IceScore implements Check {
    private static final List<String> ASPECTS = List.of("usefulness", "correctness");
    private static final int LONGEST_COMMIT = 40_000;
    private static final int LONGEST_REASONS = 1_000;

    @Override
    public CheckVerdict check(Evidence evidence) throws InterruptedException {
        Trial trial = requireNonNull(evidence.trial());
        try {
            trial.model(ModelRole.JUDGE);
        } catch (TrialFault none) {
            return CheckVerdict.unscored("there is no judge; name one with 'judge' in the configuration");
        }
        Optional<SnippetCommit> commit = CommitReader.find(evidence.answer())
                .filter(found -> !found.files().isEmpty());
        if (commit.isEmpty()) {
            return new CheckVerdict(false, 0.0, "there is no commit to judge");
        }
        double total = 0;
        StringJoiner detail = new StringJoiner("\n");
        for (String aspect : ASPECTS) {
            String reply;
            try {
                reply = ask(trial, aspect, commit.get());
            } catch (TrialFault fault) {
                return CheckVerdict.unscored(fault.failure().reason());
            }
            String said = Texts.abridge(reply, LONGEST_REASONS);
            Optional<Double> mark = JudgeMarks.read(reply, aspect);
            if (mark.isEmpty()) {
                return CheckVerdict.unscored("the judge's mark for " + aspect + " is unreadable: " + said);
            }
            total += mark.get();
            detail.add(aspect + " " + mark.get() + ": " + said);
        }
        double score = total / (JudgeMarks.BEST * ASPECTS.size());
        return new CheckVerdict(score == 1, score, detail.toString());
    }

    @Override
    public boolean live() {
        return true;
    }

    @Override
    public int judgeCalls() {
        return ASPECTS.size();
    }

    private static String ask(Trial trial, String aspect, SnippetCommit commit) throws InterruptedException {
        // The request is given without hints, so that runs with and without them are judged alike.
        String question = CommitPrompts.fill(
                "ice",
                Map.of(
                        "rubric", CommitPrompts.fill("ice-" + aspect, Map.of()),
                        "request", Placeholders.fill(trial.task().prompt(), trial.variables()),
                        "commit", Texts.abridge(Json.withoutUnsafeText(commit.json()), LONGEST_COMMIT)));
        return JudgeCheck.ask(trial, ModelRequest.of(Message.user(question)));
    }
}
