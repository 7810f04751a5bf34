package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.InputProblems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes suites to disk and loads them, with one environment that has options and one solver made for it. */
final class TestingSuites {
    record Lab(@Nullable Object options) implements Environment {
        @Override
        public Session open(Trial trial) {
            return Session.NONE;
        }
    }

    static final Solver LAB_SOLVER = (trial, session) -> Submission.of("");

    static final TaskKinds KINDS = new TaskKinds(
            Map.of(
                    "none",
                    new EnvironmentKind(node -> Environment.NONE, Map.of()),
                    "lab",
                    new EnvironmentKind(
                            node -> new Lab(node.allow("type", "size", "inputs").value()),
                            Map.of("tinker", node -> LAB_SOLVER))),
            Map.of("answer", node -> new AnswerSolver()),
            CheckReader.standard(),
            node -> List.of());

    private TestingSuites() {}

    /** @param files each starts with a line such as {@code --- a/task.yaml} */
    static Path write(Path folder, String files) throws IOException {
        for (String file : files.substring("--- ".length()).split("(?m)^--- ", -1)) {
            String[] parts = file.split("\n", 2);
            Path path = folder.resolve(parts[0]);
            Files.createDirectories(path.getParent());
            Files.writeString(path, parts[1]);
        }
        return folder;
    }

    static Suite load(Path path) {
        return load(SnapshotReader.take(path));
    }

    static Suite load(SuiteSnapshot snapshot) {
        InputProblems problems = new InputProblems();
        Suite suite = new SuiteReader(KINDS).read(snapshot, problems);
        problems.throwIfAny();
        return suite;
    }

    /** One line for each problem, with paths from the given folder. */
    static List<String> problems(Path path, Path folder) {
        try {
            load(path);
            return List.of();
        } catch (UserError e) {
            return e.getMessage()
                    .lines()
                    .filter(line -> !line.endsWith("problems:"))
                    .map(line -> line.strip().replace(folder + "/", ""))
                    .toList();
        }
    }
}
