package dev.shakedown.results.reports;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep that runs until decided has found, for programs and in sentences.
 *
 * @param decided whether the leader, or the gate, is certain
 * @param models in the order of the standings
 */
record DecisionJson(boolean decided, @Nullable String leader, List<Finding> models) {
    /**
     * @param place null until it is certain
     * @param gate null if the sweep has none
     */
    record Finding(String model, int tasksCounted, @Nullable Integer place, SweepDecision.@Nullable Gate gate) {}

    /** Null for any other sweep. */
    static @Nullable DecisionJson of(SweepSummary summary) {
        SweepDecision decision = summary.standings().getFirst().decision();
        if (decision == null) {
            return null;
        }
        OptionalInt leader = decision.leader();
        List<Finding> models = new ArrayList<>();
        for (ModelStanding standing : summary.standings()) {
            int model = standing.position();
            OptionalInt rank = decision.rank(model);
            models.add(new Finding(
                    standing.model().name(),
                    decision.counted(model),
                    rank.isPresent() ? rank.getAsInt() : null,
                    decision.gate(model)));
        }
        return new DecisionJson(
                decision.isDecided(),
                leader.isPresent()
                        ? summary.sweep().models().get(leader.getAsInt()).name()
                        : null,
                models);
    }

    static List<String> sentences(SweepSummary summary) {
        DecisionJson found = of(summary);
        if (found == null) {
            return List.of();
        }
        StoredSweep sweep = summary.sweep();
        Double least = requireNonNull(sweep.settings().untilDecided()).failUnder();
        long unrun = sweep.trials() - summary.results();
        List<String> lines = new ArrayList<>();
        lines.add(found.headline(least)
                + (sweep.status() == StoredSweep.State.FINISHED && unrun > 0
                        ? "; stopping early saved " + Texts.count(unrun, "trial")
                        : "")
                + ". The intervals allow for stopping at any time");
        for (Finding model : found.models()) {
            String finding = model.gate() == null
                    ? (model.place() == null ? "its place is open" : "place " + model.place() + " is certain")
                    : "the gate is " + Texts.label(model.gate());
            lines.add(model.model() + ": " + finding + " after " + Texts.count(model.tasksCounted(), "task"));
        }
        return lines;
    }

    private String headline(@Nullable Double least) {
        if (least == null) {
            return leader == null ? "Not decided: no model is certain to lead" : "Decided: " + leader + " leads";
        }
        String gate = "the gate of " + DisplayValues.finePercent(least) + " is ";
        boolean missed = models.stream().anyMatch(model -> model.gate() == SweepDecision.Gate.MISSED);
        return decided ? "Decided: " + gate + (missed ? "missed" : "met") : "Not decided: " + gate + "open";
    }
}
