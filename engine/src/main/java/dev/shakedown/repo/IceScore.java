package dev.shakedown.repo;

import static java.util.Objects.requireNonNull;

import dev.shakedown.check.JudgeCheck;
import dev.shakedown.core.Check;
import dev.shakedown.core.Evidence;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Message;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Trial;
import dev.shakedown.core.Verdict;
import dev.shakedown.support.Json;
import dev.shakedown.support.Texts;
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
    public Verdict check(Evidence evidence) throws InterruptedException {
        Trial trial = requireNonNull(evidence.trial());
        try {
            trial.model(Role.JUDGE);
        } catch (Fault none) {
            return Verdict.unscored("there is no judge; name one with 'judge' in the configuration");
        }
        Optional<Commit> commit = CommitReader.find(evidence.answer())
                .filter(found -> !found.files().isEmpty());
        if (commit.isEmpty()) {
            return new Verdict(false, 0.0, "there is no commit to judge");
        }
        double total = 0;
        StringJoiner detail = new StringJoiner("\n");
        for (String aspect : ASPECTS) {
            String reply;
            try {
                reply = ask(trial, aspect, commit.get());
            } catch (Fault fault) {
                return Verdict.unscored(fault.failure().reason());
            }
            String said = Texts.abridge(reply, LONGEST_REASONS);
            Optional<Double> mark = Marks.read(reply, aspect);
            if (mark.isEmpty()) {
                return Verdict.unscored("the judge's mark for " + aspect + " is unreadable: " + said);
            }
            total += mark.get();
            detail.add(aspect + " " + mark.get() + ": " + said);
        }
        double score = total / (Marks.BEST * ASPECTS.size());
        return new Verdict(score == 1, score, detail.toString());
    }

    @Override
    public boolean live() {
        return true;
    }

    @Override
    public int judgeCalls() {
        return ASPECTS.size();
    }

    private static String ask(Trial trial, String aspect, Commit commit) throws InterruptedException {
        // The request is given without hints, so that runs with and without them are judged alike.
        String question = Prompts.fill(
                "ice",
                Map.of(
                        "rubric", Prompts.fill("ice-" + aspect, Map.of()),
                        "request", Placeholders.fill(trial.task().prompt(), trial.variables()),
                        "commit", Texts.abridge(Json.defuse(commit.json()), LONGEST_COMMIT)));
        return JudgeCheck.ask(trial, Request.of(Message.user(question)));
    }
}
