package dev.shakedown.engine.trial;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import java.util.List;
import java.util.Map;

/** Small tasks for tests of the backbone. */
public final class ExampleTasks {
    public static final Criterion SAYS_YES = new Criterion(
            "says yes",
            true,
            evidence -> evidence.answer().equals("yes")
                    ? CheckVerdict.pass("")
                    : CheckVerdict.fail("saw " + evidence.answer()));

    private ExampleTasks() {}

    public static Task task(String id, Environment environment, Solver solver, Criterion... checks) {
        return new Task(
                "tests",
                id,
                List.of("Is {{n}} a number?"),
                List.of("It is {{n}}."),
                List.of(),
                Map.of("n", random -> random.nextLong()),
                FileTree.EMPTY,
                FileTree.EMPTY,
                null,
                environment,
                solver,
                List.of(checks),
                new Solution("solution", FileTree.EMPTY, List.of(Message.assistant("yes"))),
                List.of(),
                () -> new Task.Fingerprint("problem", "checks"),
                Task.NO_ENVIRONMENT);
    }

    public static Task question(String id) {
        return task(id, Environment.NONE, new AnswerSolver(), SAYS_YES);
    }
}
