package dev.shakedown.engine.decision;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.TrialStatus;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is certain so far in a sweep with a {@link StoppingRule}, and which trials may start. It follows from the results alone,
 * in whatever order they arrive, so a running sweep, its resume and its reports all agree. Models and tasks go by their
 * positions. Thread-safe.
 */
public final class SweepDecision {
    /** A model may run this many trials beyond the tasks that count, or a fifth of those tasks if that is more. */
    private static final int LEAST_AHEAD = 16;

    private static final int AHEAD_DIVISOR = 5;

    private final StoppingRule rule;
    private final int repeats;
    private final int[] placeOfTask;
    private final List<CountedResults> models;

    /** For each model: of it against each earlier one, and last of it against the gate. */
    private final List<List<Progress>> tests;

    private @Nullable BitSet wanted;

    public enum Gate {
        MET,
        MISSED,
        OPEN
    }

    /** A test, and how many places it has taken in. */
    private static final class Progress {
        final BettingTest test;
        int places;

        Progress(double mean) {
            test = new BettingTest(mean);
        }
    }

    public SweepDecision(StoppingRule rule, int models, int tasks, int repeats, long seed) {
        this.rule = rule;
        this.repeats = repeats;
        int[] order = DrawnOrder.of(tasks, seed);
        placeOfTask = new int[tasks];
        for (int place = 0; place < tasks; place++) {
            placeOfTask[order[place]] = place;
        }
        this.models = Stream.generate(() -> new CountedResults(tasks, repeats))
                .limit(models)
                .toList();
        tests = IntStream.range(0, models)
                .mapToObj(model -> IntStream.rangeClosed(0, model)
                        .mapToObj(
                                other -> new Progress(other < model ? 0.5 : requireNonNullElse(rule.failUnder(), 0.5)))
                        .toList())
                .toList();
    }

    /** From the stored results. Null if the sweep has no stopping rule. */
    public static @Nullable SweepDecision of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        return of(store, sweep, key -> true);
    }

    /** @param stands false for a result that is about to be replaced */
    public static @Nullable SweepDecision of(SweepStore store, StoredSweep sweep, Predicate<TrialKey> stands)
            throws InterruptedException {
        SweepSettings settings = sweep.settings();
        StoppingRule rule = settings.untilDecided();
        if (rule == null) {
            return null;
        }
        SweepDecision decision = new SweepDecision(
                rule,
                sweep.models().size(),
                sweep.tasks(),
                settings.repeats(),
                settings.rules().seed());
        store.trials().forEachResult(sweep, (key, cause) -> {
            // The sweep may have been extended since it was read.
            if (key.model() < sweep.models().size() && key.repeat() <= settings.repeats() && stands.test(key)) {
                decision.add(key, cause == null ? TrialStatus.PASSED : cause.status());
            }
        });
        return decision;
    }

    /** A difference of two shares, as the value from 0 to 1 whose mean is a half between equal models. */
    public static double asValue(double difference) {
        return (difference + 1) / 2;
    }

    /** Once for each trial. */
    public synchronized void add(TrialKey key, TrialStatus status) {
        CountedResults results = models.get(key.model());
        int before = results.counted();
        results.add(placeOfTask[key.task()], status);
        if (results.counted() > before) {
            wanted = null;
        }
    }

    /** Few enough trials run ahead of what counts that most of the saving is real, at any concurrency. */
    public synchronized boolean admits(TrialKey key) {
        if (!wanted().get(key.model())) {
            return false;
        }
        int counted = rule.failUnder() != null
                ? counted(key.model())
                : wanted().stream().map(this::counted).min().orElseThrow();
        return placeOfTask[key.task()] - counted
                < Math.max(Math.ceilDiv(LEAST_AHEAD, repeats), counted / AHEAD_DIVISOR);
    }

    /** Whether the leader, or the gate, is certain. */
    public synchronized boolean isDecided() {
        return wanted().isEmpty();
    }

    /** Whether no trial that is left could decide anything. */
    public synchronized boolean needsNoMore() {
        return wanted().stream().allMatch(model -> counted(model) == placeOfTask.length);
    }

    /** The model that is certain to be better than every other. */
    public synchronized OptionalInt leader() {
        return all().filter(model -> models.size() > 1 && others(model).allMatch(other -> beats(model, other)))
                .findFirst();
    }

    /** From 1. Empty until the model is told apart from every other. */
    public synchronized OptionalInt rank(int model) {
        return others(model).allMatch(other -> beats(model, other) || beats(other, model))
                ? OptionalInt.of(1
                        + (int) others(model)
                                .filter(other -> beats(other, model))
                                .count())
                : OptionalInt.empty();
    }

    /** Against the rule's own gate. Null if it has none. */
    public synchronized @Nullable Gate gate(int model) {
        Double least = rule.failUnder();
        if (least == null) {
            return null;
        }
        return hasFewErrors(model) ? gate(model, least, test(model, model)) : Gate.OPEN;
    }

    /** Against any gate, however many errors there were. */
    public synchronized Gate gate(int model, double least) {
        return gate(model, least, BettingTest.of(least, shares(model)));
    }

    /** How many tasks count for the model: the first so many of the drawn order. */
    public synchronized int counted(int model) {
        return models.get(model).counted();
    }

    /** Its shares of passes in those of them that have a grade, in order. */
    public synchronized double[] shares(int model) {
        return models.get(model).shares();
    }

    /** In the drawn order, from 0. */
    public int place(int task) {
        return placeOfTask[task];
    }

    /** The chance of a wrong finding is split evenly among so many pairs of models. */
    public int pairs() {
        return models.size() * (models.size() - 1) / 2;
    }

    private BitSet wanted() {
        if (wanted == null) {
            boolean gated = rule.failUnder() != null;
            boolean over = gated ? all().anyMatch(model -> gate(model) == Gate.MISSED) : leader().isPresent();
            wanted = all().filter(model -> !over
                            && (gated ? gate(model) == Gate.OPEN : rank(model).isEmpty()))
                    .collect(BitSet::new, BitSet::set, BitSet::or);
        }
        return wanted;
    }

    private Gate gate(int model, double least, BettingTest test) {
        Gate bound = models.get(model).whateverRemains(least);
        if (bound != Gate.OPEN || test.pValue() * models.size() > BettingTest.LEVEL) {
            return bound;
        }
        return test.higher() ? Gate.MET : Gate.MISSED;
    }

    private boolean beats(int model, int other) {
        BettingTest test = test(Math.max(model, other), Math.min(model, other));
        return test.pValue() * pairs() <= BettingTest.LEVEL
                && test.higher() == (model > other)
                && hasFewErrors(model)
                && hasFewErrors(other);
    }

    /** Up to date with the tasks that count for both. */
    private BettingTest test(int later, int earlier) {
        Progress progress = tests.get(later).get(earlier);
        CountedResults one = models.get(later);
        CountedResults other = models.get(earlier);
        while (progress.places < Math.min(one.counted(), other.counted())) {
            int place = progress.places++;
            if (one.isGraded(place) && other.isGraded(place)) {
                progress.test.add(later == earlier ? one.share(place) : asValue(one.share(place) - other.share(place)));
            }
        }
        return progress.test;
    }

    private boolean hasFewErrors(int model) {
        return models.get(model).hasFewErrors(rule.maxErrorRate());
    }

    private IntStream all() {
        return IntStream.range(0, models.size());
    }

    private IntStream others(int model) {
        return all().filter(other -> other != model);
    }
}
