package dev.shakedown.ui.cli;

import dev.shakedown.benchmarks.xo.golden.GoldenExport;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.dotai.DotAiExport;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write a sweep's trials as JSON Lines, a golden dataset or dot-ai records.")
final class ExportCommand implements CommandAction {
    enum Format {
        TRIALS,
        GOLDEN,
        DOT_AI;

        /** As it is typed. */
        @Override
        public String toString() {
            return Texts.label(this).replace('_', '-');
        }
    }

    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    @Option(names = "--format", paramLabel = "trials|golden|dot-ai", description = "Default: trials.")
    private Format format = Format.TRIALS;

    @Option(
            names = "--out",
            paramLabel = "PATH",
            description = "Default: standard output, or the folder golden_dataset or dot-ai_dataset.")
    private @Nullable Path path;

    @Option(
            names = "--tool",
            paramLabel = "NAME",
            description =
                    "For dot-ai, whose records these are: remediate (the default), recommend, capability, pattern or policy.")
    private DotAiExport.@Nullable Tool tool;

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (tool != null && format != Format.DOT_AI) {
            throw new UserError("--tool is for --format dot-ai");
        }
        SweepStore store = wiring.store();
        StoredSweep sweep = which.find(store);
        switch (format) {
            case TRIALS -> OutputFile.writeOrPrint(wiring, path, out -> TrialsExport.write(store, sweep, out));
            case GOLDEN -> {
                Path folder = folder(wiring);
                wrote(wiring, GoldenExport.write(store, sweep, wiring.suites().stored(store, sweep), folder), folder);
            }
            case DOT_AI -> {
                Path folder = folder(wiring);
                wrote(
                        wiring,
                        DotAiExport.write(store, sweep, tool == null ? DotAiExport.Tool.REMEDIATE : tool, folder),
                        folder);
            }
        }
        return ExitCode.OK;
    }

    private Path folder(Wiring wiring) {
        if (path != null && path.toString().equals("-")) {
            throw new UserError("a " + format + " dataset is a folder, so it cannot go to standard output");
        }
        return wiring.host().workingFolder().resolve(path == null ? Path.of(format + "_dataset") : path);
    }

    private static void wrote(Wiring wiring, int trials, Path folder) {
        wiring.messages().say("Wrote " + Texts.count(trials, "trial") + " to " + folder);
    }
}
