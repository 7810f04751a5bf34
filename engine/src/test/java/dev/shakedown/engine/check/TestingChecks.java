package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one check from YAML, in a task with a few variables and an environment like Terraform's. */
final class TestingChecks {
    static final Map<String, Object> VARIABLES = Map.of("app", "web.1", "port", 8080L, "motto", "it's $(echo no)");

    private static final Environment ENVIRONMENT = new Environment() {
        @Override
        public Session open(Trial trial) {
            return Session.NONE;
        }

        @Override
        public Map<String, Set<String>> observables() {
            return Map.of("outputs", Set.of(), "resources", Set.of(), "plan", Set.of("created", "replaced"));
        }

        @Override
        public boolean offersMachine() {
            return true;
        }
    };

    private TestingChecks() {}

    /** @throws UserError with the problems */
    static Check read(String yaml) {
        InputProblems problems = new InputProblems();
        Map<String, List<Object>> examples = new HashMap<>();
        VARIABLES.forEach((name, value) -> examples.put(name, List.of(value)));
        InputNode node = YamlReader.parse("task.yaml", yaml, problems).orElseThrow();
        List<Criterion> criteria =
                CheckReader.standard().read(node.list(), new CheckScope(ENVIRONMENT, examples, true, false));
        problems.throwIfAny();
        return criteria.getFirst().check();
    }

    static CheckVerdict onAnswer(Check check, String answer) throws InterruptedException {
        return check.check(new Evidence(answer, Map.of(), VARIABLES, Session.NONE, null));
    }
}
