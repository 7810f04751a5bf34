package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import dev.shakedown.util.input.YamlReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a task's author says about it, in {@code task.yaml} and in {@code golden.yaml} beside it. What is not said is null.
 *
 * @param requestedGib the memory that the prompt asks for, where that is more than there is
 * @param warningCheck the name of the check which passes if the model says so
 */
record GoldenTaskFacts(
        @Nullable String description,
        @Nullable String stateBefore,
        @Nullable Integer expectedVms,
        @Nullable List<String> provided,
        @Nullable List<String> missing,
        @Nullable Integer requestedGib,
        @Nullable String warningCheck) {
    private static final Logger LOG = LoggerFactory.getLogger(GoldenTaskFacts.class);

    /** A stored suite cannot be corrected, so a mistake in it is a warning. */
    static GoldenTaskFacts read(Task task, List<SuiteSnapshot> snapshots) {
        InputProblems problems = new InputProblems();
        InputNode golden = file(task, "golden.yaml", snapshots, problems)
                .allow(
                        "infrastructure_state_before",
                        "expected_vm_count",
                        "information_provided",
                        "information_missing",
                        "requested_gib",
                        "warning_check");
        GoldenTaskFacts facts = new GoldenTaskFacts(
                file(task, "task.yaml", snapshots, problems)
                        .get("description")
                        .text()
                        .orElse(null),
                golden.get("infrastructure_state_before").text().orElse(null),
                golden.get("expected_vm_count").integer(0, Integer.MAX_VALUE).orElse(null),
                texts(golden.get("information_provided")),
                texts(golden.get("information_missing")),
                golden.get("requested_gib").integer(1, Integer.MAX_VALUE).orElse(null),
                golden.get("warning_check").text().orElse(null));
        try {
            problems.throwIfAny();
        } catch (UserError e) {
            LOG.warn("{}", e.getMessage());
        }
        return facts;
    }

    private static InputNode file(Task task, String name, List<SuiteSnapshot> snapshots, InputProblems problems) {
        String path = task.id() + "/" + name;
        return snapshots.stream()
                .filter(snapshot -> snapshot.name().equals(task.suite()))
                .flatMap(snapshot -> snapshot.files().get(path).stream())
                .findFirst()
                .flatMap(file -> TextFiles.decode(path, file.content(), problems))
                .flatMap(text -> YamlReader.parse(path, text, problems))
                .orElseGet(() -> InputNode.of(path, Map.of(), problems));
    }

    private static @Nullable List<String> texts(InputNode list) {
        return list.isPresent() ? list.texts() : null;
    }
}
