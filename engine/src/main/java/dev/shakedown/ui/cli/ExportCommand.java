package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.LazyStore;
import dev.shakedown.app.Plugins;
import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.SweepArchives;
import dev.shakedown.engine.store.ArchiveFormat;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.plugin.DatasetExporter;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.results.dotai.DotAiExport;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write a sweep as an archive, as JSON Lines, or as a dataset for another tool.")
final class ExportCommand implements UsesPlugins {
    private static final String TRIALS = "trials";
    private static final String ARCHIVE = "archive";
    private static final String DOT_AI = "dot-ai";

    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Option(names = "--format", description = "Default: trials.")
    private String format = TRIALS;

    @Option(names = "--out", paramLabel = "PATH")
    private @Nullable Path path;

    @Option(
            names = "--tool",
            paramLabel = "NAME",
            description =
                    "For dot-ai, whose records these are: remediate (the default), recommend, capability, pattern or policy.")
    private DotAiExport.@Nullable Tool tool;

    @Option(names = "--transcripts", description = "For trials: add each conversation, with its attachments.")
    private boolean transcripts;

    @Override
    public void addPluginOptions(CommandSpec command, Plugins plugins) {
        List<DatasetExporter> exporters = plugins.all(Plugin::exporters);
        List<String> folders = Stream.concat(exporters.stream().map(DatasetExporter::name), Stream.of(DOT_AI))
                .toList();
        command.usageMessage()
                .description("Write a sweep as an archive, or its trials as JSON Lines"
                        + exporters.stream()
                                .map(exporter -> ", " + exporter.description())
                                .collect(Collectors.joining())
                        + " or dot-ai records.");
        UsesPlugins.limitValues(
                command,
                "--format",
                Stream.concat(Stream.of(TRIALS, ARCHIVE), folders.stream()).toList());
        OptionSpec out = command.findOption("--out");
        command.remove(out);
        command.add(out.toBuilder()
                .description("Default: standard output, the file sweep-ID.shakedown, or the folder "
                        + String.join("_dataset or ", folders) + "_dataset.")
                .build());
    }

    int run(
            Terminal terminal,
            LazyStore database,
            Supplier<SuiteFinder> suites,
            Plugins plugins,
            SweepArchives archives)
            throws InterruptedException {
        if (tool != null && !format.equals(DOT_AI)) {
            throw new UserError("--tool is for --format dot-ai");
        }
        if (transcripts && !format.equals(TRIALS)) {
            throw new UserError("--transcripts is for --format trials; an archive always has them");
        }
        if (format.equals(TRIALS) && path != null && path.toString().endsWith(ArchiveFormat.ENDING)) {
            throw new UserError("to write " + path + ", add --format archive");
        }
        SweepStore store = database.get();
        try (SweepReferences references = new SweepReferences(terminal, store)) {
            StoredSweep sweep = sweepArgument.find(references);
            return format.equals(ARCHIVE)
                    ? archive(terminal, archives, sweep)
                    : trials(terminal, store, sweep, suites, plugins);
        }
    }

    private int archive(Terminal terminal, SweepArchives archives, StoredSweep sweep) throws InterruptedException {
        Path file = requireNonNullElse(path, Path.of("sweep-" + sweep.id() + ArchiveFormat.ENDING));
        if (OutputFile.isStandardOutput(file)) {
            throw new UserError("an archive is not text, so it cannot go to standard output; name a file with --out");
        }
        long[] masked = {0};
        OutputFile.writeBytes(terminal.resolve(file), out -> masked[0] = archives.export(sweep, out));
        if (masked[0] > 0) {
            terminal.say("warning: a key or password stood in " + Texts.count(masked[0], "place")
                    + ", where the archive has [secret]");
        }
        if (!file.toString().endsWith(ArchiveFormat.ENDING)) {
            terminal.say("warning: only 'import' takes an archive whose name does not end in " + ArchiveFormat.ENDING);
        }
        terminal.say("Wrote sweep " + sweep.id() + " to " + file
                + (sweep.status() == StoredSweep.State.FINISHED ? "" : "; it is " + Texts.label(sweep.status())));
        return ExitCode.OK;
    }

    private int trials(
            Terminal terminal, SweepStore store, StoredSweep sweep, Supplier<SuiteFinder> suites, Plugins plugins)
            throws InterruptedException {
        if (format.equals(TRIALS)) {
            OutputFile.writeOrPrint(
                    terminal, path, out -> TrialsExport.write(store, plugins.reportParts(), sweep, transcripts, out));
            return ExitCode.OK;
        }
        if (path != null && OutputFile.isStandardOutput(path)) {
            throw new UserError("a " + format + " dataset is a folder, so it cannot go to standard output");
        }
        Path folder = terminal.resolve(requireNonNullElse(path, Path.of(format + "_dataset")));
        int trials = format.equals(DOT_AI)
                ? DotAiExport.write(store, sweep, requireNonNullElse(tool, DotAiExport.Tool.REMEDIATE), folder)
                : plugins.all(Plugin::exporters).stream()
                        .filter(exporter -> exporter.name().equals(format))
                        .findFirst()
                        .orElseThrow()
                        .writer()
                        .write(store, sweep, suites.get().readable(store, sweep), folder);
        terminal.say("Wrote " + Texts.count(trials, "trial") + " to " + folder);
        return ExitCode.OK;
    }
}
