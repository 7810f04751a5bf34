package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.results.statistics.ComparisonPairs;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what {@code compare} compares. */
final class ComparisonOptions {
    @Parameters(
            arity = "1..*",
            paramLabel = "SWEEP[:MODEL]",
            description =
                    "One sweep, to compare its models; or the baseline and then the candidate. A sweep may be a .shakedown file.")
    private List<String> references = new ArrayList<>();

    @Option(
            names = "--models",
            arity = "1..*",
            split = ",",
            paramLabel = "NAME",
            description = "Only these models. Within a sweep, the earlier of each pair is its baseline.")
    private List<String> models = new ArrayList<>();

    @Option(names = "--baseline", paramLabel = "NAME", description = "Compare the other models with this one alone.")
    private @Nullable String baseline;

    private record Named(StoredSweep sweep, @Nullable String model) {}

    List<ComparisonPairs> choose(SweepReferences sweeps) throws InterruptedException {
        Named first = find(sweeps, references.getFirst());
        List<String> rest = references.subList(1, references.size());
        if (baseline != null && first.model() != null) {
            throw new UserError("name the baseline once: with --baseline, or as SWEEP:MODEL");
        }
        String base = baseline == null ? first.model() : baseline;
        // As in 'compare latest small large', where what follows the sweep are its models.
        boolean oneSweep = rest.size() != 1 || (base != null && has(first.sweep(), rest.getFirst()));
        Named second = oneSweep ? new Named(first.sweep(), null) : find(sweeps, rest.getFirst());
        List<String> candidates = new ArrayList<>(oneSweep ? rest : List.of());
        if (second.model() != null) {
            candidates.add(second.model());
        }
        candidates.addAll(models);
        if (base != null) {
            return ComparisonPairs.against(ComparedModel.of(first.sweep(), base), second.sweep(), candidates);
        }
        return oneSweep
                ? ComparisonPairs.within(first.sweep(), candidates)
                : ComparisonPairs.across(first.sweep(), second.sweep(), candidates);
    }

    private static boolean has(StoredSweep sweep, String name) {
        return sweep.models().stream().anyMatch(model -> model.name().equals(name));
    }

    /** The names of sweeps and of models may hold colons, so the longest start that names a sweep wins. */
    private static Named find(SweepReferences sweeps, String reference) throws InterruptedException {
        int end = reference.length();
        while (true) {
            try {
                StoredSweep sweep = sweeps.find(reference.substring(0, end));
                return new Named(sweep, end == reference.length() ? null : reference.substring(end + 1));
            } catch (UserError e) {
                if (sweeps.isArchive(reference.substring(0, end))) {
                    throw e;
                }
                end = reference.lastIndexOf(':', end - 1);
                if (end < 1) {
                    throw new UserError(
                            e.getMessage() + "\nTo compare two models of a sweep: shakedown compare SWEEP --models A B",
                            e);
                }
            }
        }
    }
}
