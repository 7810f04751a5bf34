package dev.shakedown.app;

import dev.shakedown.engine.check.CheckKind;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DatasetExporter;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.results.reports.ReportSection;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/** A whole benchmark in one file: a die shows the configured number, and the model must name it. */
final class DicePlugin implements Plugin {
    private static final TrialFlag FLIP = new TrialFlag("--flip", "Turn the die over.", false);

    private final int face;

    DicePlugin(PluginContext context) {
        int configured = context.configuration()
                .get("dice")
                .get("face")
                .text()
                .map(Integer::parseInt)
                .orElse(1);
        face = context.has(FLIP) ? 7 - configured : configured;
    }

    @Override
    public List<String> configurationSections() {
        return List.of("dice");
    }

    @Override
    public List<TrialFlag> flags() {
        return List.of(FLIP);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        Environment table = new Environment() {
            @Override
            public Session open(Trial trial) {
                return () -> Map.of("face", face);
            }

            @Override
            public Map<String, String> prepare() {
                return Map.of("die", "loaded");
            }
        };
        return Map.of(
                "dice",
                new EnvironmentKind(
                        EnvironmentKind.plain(table), Map.of("answer", EnvironmentKind.plain(new AnswerSolver()))));
    }

    @Override
    public List<CheckKind> checks() {
        Check namesFace = evidence -> evidence.answer()
                        .strip()
                        .equals(String.valueOf(evidence.observation().get("face")))
                ? CheckVerdict.pass("")
                : CheckVerdict.fail("the die shows another face");
        return List.of(new CheckKind(List.of("names_face"), List.of(), (node, scope) -> namesFace));
    }

    @Override
    public List<ReportPart> reportParts() {
        return List.of(new ReportPart() {
            @Override
            public Optional<Target> target(StoredSweep sweep) {
                return Optional.ofNullable(sweep.tools().get("die"))
                        .map(kind -> new Target(kind.toString(), "The die was " + kind + "."));
            }

            @Override
            public List<ReportSection> sections(SweepStore store, SweepSummary summary) {
                TextTable table = new TextTable().right("Throws");
                target(summary.sweep()).ifPresent(target -> table.add(String.valueOf(summary.results())));
                return List.of(new ReportSection("Dice", "One throw for each trial.", table));
            }
        });
    }

    @Override
    public List<DatasetExporter> exporters() {
        return List.of(new DatasetExporter("throws", "a list of throws", DicePlugin::export));
    }

    private static int export(SweepStore store, StoredSweep sweep, Map<Integer, Task> tasks, Path folder)
            throws InterruptedException {
        List<String> lines = new ArrayList<>();
        store.trials()
                .forEach(
                        sweep,
                        trial -> lines.add(
                                trial.task() + " " + trial.work().observation().get("face")));
        try {
            Files.write(Files.createDirectories(folder).resolve("throws.txt"), lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines.size();
    }

    @Override
    public List<DoctorFinding> examine() {
        return List.of(DoctorFinding.ok("Dice", "the die shows " + face));
    }

    @Override
    public List<PluginCommand> commands() {
        return List.of(new Peek(face));
    }

    @Command(name = "peek", description = "Look at the die.")
    private record Peek(int face) implements PluginCommand {
        @Override
        public void run(Consumer<String> results, Consumer<String> progress) {
            results.accept("face " + face);
        }
    }
}
