package dev.shakedown.benchmarks.harbor;

import dev.shakedown.agents.mcp.GuestMcpServer;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A Harbor task, or a folder of them, as a suite. */
final class HarborSuite implements SuiteFormat {
    private static final String KIND = "harbor";

    private final Function<HarborTask, Environment> environments;
    private final Supplier<Vertx> vertx;

    HarborSuite(Function<HarborTask, Environment> environments, Supplier<Vertx> vertx) {
        this.vertx = vertx;
        this.environments = environments;
    }

    @Override
    public boolean recognises(Path path) {
        return HarborFolders.holdsTasks(path);
    }

    @Override
    public boolean recognises(SuiteSnapshot snapshot) {
        return snapshot.files().get(HarborFolders.INDEX).isPresent();
    }

    @Override
    public SuiteSnapshot take(Path path, Path shipped) {
        return HarborFolders.take(path);
    }

    /** A mistake in one task of many does not stop the others, since a published set is not the user's to mend. */
    @Override
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        JsonNode index = Json.MAPPER.readTree(
                snapshot.files().get(HarborFolders.INDEX).orElseThrow().content());
        Map<String, List<String>> ignored = new TreeMap<>();
        List<Task> tasks = new ArrayList<>();
        for (String id : index.propertyNames()) {
            String location = snapshot.entry().isEmpty() ? snapshot.origin() + "/" + id : snapshot.origin();
            InputProblems own = new InputProblems();
            HarborTask task = new HarborTaskReader(location, snapshot.files().under(id), own)
                    .read(key -> ignored.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(location));
            List<String> unsupported = Stream.concat(
                            index.path(id).valueStream().map(JsonNode::asString), task.unsupported().stream())
                    .toList();
            Environment environment;
            if (!own.isEmpty() && index.path(id).isEmpty()) {
                if (index.size() == 1) {
                    problems.addAll(own);
                }
                problems.warn(location, "its trials will be errors: " + own.describe());
                environment = trial -> {
                    throw new TrialFault(FailureCause.BROKEN_FIXTURE, own.describe());
                };
            } else {
                environment = unsupported.isEmpty() ? environments.apply(task) : skipped(unsupported);
            }
            tasks.add(task(snapshot.name(), id, task, environment).withToolServers(servers(task)));
        }
        ignored.forEach((key, places) -> problems.warn(
                places.getFirst() + "/" + HarborFolders.SETTINGS,
                "'" + key + "' has no effect, as in Harbor"
                        + (places.size() > 1 ? "; " + Texts.count(places.size(), "task") + " have it" : "")));
        return new Suite(snapshot.name(), "Harbor tasks.", List.copyOf(tasks));
    }

    private List<ToolServer> servers(HarborTask task) {
        return task.servers().stream()
                .<ToolServer>map(server -> new GuestMcpServer(server.name(), server.command(), server.address(), vertx))
                .toList();
    }

    private static Environment skipped(List<String> reasons) {
        String reason = Texts.abridge(String.join("; ", reasons), 600);
        return new Environment() {
            @Override
            public Optional<String> skipReason() {
                return Optional.of(reason);
            }

            @Override
            public Session open(Trial trial) {
                throw new TrialFault(FailureCause.UNSUPPORTED, reason);
            }
        };
    }

    private static Task task(String suite, String id, HarborTask task, Environment environment) {
        String checks = HarborFingerprint.ofChecks(task);
        return new Task(
                suite,
                id,
                List.of(task.steps().getFirst().instruction()),
                List.of(),
                task.tags(),
                Map.of(),
                FileTree.EMPTY,
                FileTree.EMPTY,
                null,
                environment,
                new HarborSolver(task.steps().size()),
                List.of(new Criterion(Rewards.MAIN, true, new RewardCheck(environment), checks)),
                ReferenceScript.solution(task),
                List.of(),
                () -> new Task.Fingerprint(HarborFingerprint.ofProblem(task), checks),
                KIND);
    }
}
