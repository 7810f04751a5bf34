package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.results.history.SuiteHistory;
import dev.shakedown.results.reports.HistoryJson;
import dev.shakedown.results.reports.HistoryReport;
import dev.shakedown.results.reports.JsonText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "Show how each model has done on a suite over its sweeps, and which tasks tell little.")
final class HistoryCommand {
    @Parameters(index = "0", paramLabel = "SUITE", description = "A suite's name, or its folder or file.")
    private String suite = "";

    @Option(names = "--models", arity = "1..*", split = ",", paramLabel = "NAME", description = "Only these models.")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--last",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "Only the newest sweeps (default: ${DEFAULT-VALUE}).")
    private int last = SuiteHistory.USUAL_SWEEPS;

    @Option(names = "--format", paramLabel = "table|json|markdown", description = "Default: table.")
    private CompareCommand.Format format = CompareCommand.Format.TABLE;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    private @Nullable Path path;

    int run(Terminal terminal, SweepStore store) throws InterruptedException {
        Path named = terminal.resolve(Path.of(suite)).normalize();
        String name = Objects.toString(named.getFileName(), suite);
        String file = Files.isRegularFile(named) ? SnapshotReader.origin(named) : null;
        SuiteHistory history = SuiteHistory.of(store, name, file, models, last);
        OutputFile.writeOrPrint(terminal, path, out -> {
            switch (format) {
                case TABLE -> HistoryReport.table(history, out);
                case JSON -> out.println(JsonText.pretty(HistoryJson.of(history)));
                case MARKDOWN -> HistoryReport.markdown(history, out);
            }
        });
        return ExitCode.OK;
    }
}
