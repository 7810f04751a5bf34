package dev.shakedown.ui.cli;

import dev.shakedown.app.LazyStore;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.BreakdownKind;
import dev.shakedown.results.reports.HtmlReport;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Print a sweep's leaderboard and statistics, or write them to a file.")
final class ReportCommand {
    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Mixin
    private GateOptions gate = new GateOptions();

    @Option(
            names = "--format",
            paramLabel = "table|json|markdown|html|csv|junit",
            description = "Default: what the ending of --out says, or else table.")
    private @Nullable ReportFormat format;

    @Option(
            names = "--by",
            paramLabel = "model|suite|tag|task|level",
            description = "The breakdown in a table or Markdown, or the rows of a CSV file in place of trials.")
    private @Nullable BreakdownKind by;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path path;

    @Option(names = "--transcripts", description = "In HTML, show the failed trials in full.")
    private boolean transcripts;

    int run(Terminal terminal, LazyStore database, ReportParts parts) throws InterruptedException {
        ReportFormat chosen = format == null ? byEnding() : format;
        if (by != null
                && !EnumSet.of(ReportFormat.TABLE, ReportFormat.MARKDOWN, ReportFormat.CSV)
                        .contains(chosen)) {
            throw new UserError("--by goes with table, markdown and csv, not with " + Texts.label(chosen)
                    + "; json and html have every breakdown");
        }
        if (transcripts && chosen != ReportFormat.HTML) {
            throw new UserError(
                    "--transcripts goes with --format html; for JSON, use 'export --format trials --transcripts'");
        }
        SweepStore store = database.get();
        try (SweepReferences references = new SweepReferences(terminal, store)) {
            return report(terminal, store, parts, SweepSummary.of(store, sweepArgument.find(references)), chosen);
        }
    }

    private int report(
            Terminal terminal, SweepStore store, ReportParts parts, SweepSummary summary, ReportFormat chosen)
            throws InterruptedException {
        if (by == BreakdownKind.TAG && summary.tags().isEmpty()) {
            terminal.say("warning: no task with a result has a tag");
        }
        if (by == BreakdownKind.LEVEL && LevelResults.of(summary).levels().isEmpty()) {
            terminal.say("warning: no task with a result has a tag such as level-1");
        }
        OutputFile.writeOrPrint(terminal, path, out -> {
            out.print(OutputFile.isStandardOutput(path) ? "" : chosen.filePrefix());
            if (transcripts) {
                HtmlReport.write(store, parts, summary, true, out);
            } else {
                chosen.write(store, parts, summary, by, out);
            }
        });
        return gate.exitCode(summary, terminal.messages(), ExitCode.OK);
    }

    private ReportFormat byEnding() {
        String name = path == null ? "" : path.toString().toLowerCase(Locale.ROOT);
        return Arrays.stream(ReportFormat.values())
                .filter(candidate -> name.endsWith("." + candidate.extension()))
                .findFirst()
                .orElse(ReportFormat.TABLE);
    }
}
