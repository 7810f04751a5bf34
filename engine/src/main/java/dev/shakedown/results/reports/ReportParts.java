package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.SweepSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all benchmarks add to reports, in the order of the list. */
public record ReportParts(List<ReportPart> list) {
    public Optional<ReportPart.Target> target(StoredSweep sweep) {
        return list.stream().flatMap(part -> part.target(sweep).stream()).findFirst();
    }

    public Optional<ReportPart.Target> target(StoredSweep sweep, StoredTrial trial) {
        return list.stream()
                .filter(part -> part.hasTarget(trial))
                .flatMap(part -> part.target(sweep).stream())
                .findFirst();
    }

    public @Nullable String targetName(StoredSweep sweep) {
        return target(sweep).map(ReportPart.Target::name).orElse(null);
    }

    public @Nullable String targetName(StoredSweep sweep, StoredTrial trial) {
        return target(sweep, trial).map(ReportPart.Target::name).orElse(null);
    }

    List<String> conditions(StoredSweep sweep) {
        return list.stream().flatMap(part -> part.conditions(sweep).stream()).toList();
    }

    List<ReportSection> sections(SweepStore store, SweepSummary summary) throws InterruptedException {
        List<ReportSection> sections = new ArrayList<>();
        for (ReportPart part : list) {
            sections.addAll(part.sections(store, summary));
        }
        return sections;
    }

    /** The named scores that no part shows. */
    List<String> otherScores(SweepSummary summary) {
        List<String> names = new ArrayList<>(summary.scoreNames());
        list.forEach(part -> names.removeAll(part.shownScores(summary)));
        return names;
    }
}
