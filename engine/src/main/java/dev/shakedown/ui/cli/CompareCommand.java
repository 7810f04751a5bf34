package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.ComparisonJson;
import dev.shakedown.results.reports.ComparisonReport;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ErrorLimit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "compare", description = "Say whether a model, or a later sweep, is better or worse, task by task.")
final class CompareCommand {
    enum Format {
        TABLE,
        JSON,
        MARKDOWN
    }

    @Mixin
    private ComparisonOptions comparisonOptions = new ComparisonOptions();

    @Option(names = "--format", paramLabel = "table|json|markdown", description = "Default: table.")
    private Format format = Format.TABLE;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path path;

    @Option(names = "--fail-on-regression", description = "Exit with 1 if a candidate is worse than its baseline.")
    private boolean failOnRegression;

    @Option(
            names = "--max-error-rate",
            paramLabel = "RATE",
            converter = GateOptions.Rate.class,
            description = GateOptions.ERRORS)
    private double errors = ErrorLimit.DEFAULT.share();

    int run(Terminal terminal, SweepStore store) throws InterruptedException {

        Comparison comparison;
        try (SweepReferences references = new SweepReferences(terminal, store)) {
            comparison = Comparison.of(store, comparisonOptions.choose(references), new ErrorLimit(errors));
        }
        comparison.warnings().forEach(warning -> terminal.say("warning: " + warning));
        OutputFile.writeOrPrint(terminal, path, out -> {
            switch (format) {
                case TABLE -> ComparisonReport.table(comparison, out);
                case JSON -> out.println(JsonText.pretty(ComparisonJson.of(comparison)));
                case MARKDOWN -> ComparisonReport.markdown(comparison, out);
            }
        });
        return failOnRegression ? gate(comparison, terminal.messages()) : ExitCode.OK;
    }

    /** A regression outranks a doubt. */
    private static int gate(Comparison comparison, StandardError messages) {
        boolean worse = false;
        boolean open = false;
        for (Comparison.Pair pair : comparison.pairs()) {
            String names = ComparisonReport.names(pair.results());
            if (pair.verdict() == Comparison.Verdict.WORSE) {
                worse = true;
                messages.say("Regression: " + names);
            } else if (pair.verdict() == Comparison.Verdict.NO_VERDICT) {
                open = true;
                messages.say("Gate gives no verdict: " + pair.reason() + " (" + names + ")");
            }
        }
        if (worse) {
            return ExitCode.REJECTED;
        }
        return open ? ExitCode.INCOMPLETE : ExitCode.OK;
    }
}
