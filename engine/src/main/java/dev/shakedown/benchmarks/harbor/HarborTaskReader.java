package dev.shakedown.benchmarks.harbor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one task's folder, with the meanings and defaults of Harbor 0.26. */
final class HarborTaskReader {
    static final String MAIN_SERVICE = "main";

    private static final int[] NEWEST_SCHEMA = {1, 4};
    private static final Duration TEN_MINUTES = Duration.ofMinutes(10);
    private static final Pattern CANARY = Pattern.compile("(?i)<!--.*canary.*-->|#.*canary.*");
    private static final Pattern SIZE = Pattern.compile("(?i)\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*([KMG])\\s*");

    private final String location;
    private final FileTree files;
    private final InputProblems problems;
    private final Set<String> unsupported = new LinkedHashSet<>();
    private final TomlTable settings;
    private final TomlTable agent;
    private final TomlTable verifier;
    private final Map<String, String> solutionVariables;

    /** @param location the folder, for messages */
    HarborTaskReader(String location, FileTree files, InputProblems problems) {
        this.location = location;
        this.files = files;
        this.problems = problems;
        settings = TomlTable.parse(location + "/" + HarborFolders.SETTINGS, text(HarborFolders.SETTINGS), problems);
        agent = settings.table("agent");
        verifier = settings.table("verifier");
        solutionVariables = settings.table("solution").variables("env");
    }

    /**
     * The task is fit to run only if no problem was added.
     *
     * @param ignored is told of each key that Harbor does not know either, and passes over
     */
    HarborTask read(Consumer<String> ignored) {
        TomlTable environment = settings.table("environment");
        HarborTask.Container container = container(environment);
        List<HarborTask.NamedServer> servers = HarborMcpServers.read(environment, unsupported::add);
        if (container.image() == null && container.hasPlainFiles() && unsupported.isEmpty() && problems.isEmpty()) {
            problems.add(
                    location,
                    0,
                    "has no Dockerfile or " + HarborTask.COMPOSE_FILE + " in environment/, and names no docker_image");
        }
        List<TomlTable> declared = settings.tables("steps");
        List<HarborTask.Step> steps = declared.isEmpty()
                ? List.of(step("", settings.table("no step"), container))
                : declared.stream()
                        .map(step -> step(step.get("name").required().text().orElse("?"), step, container))
                        .toList();
        if (steps.stream().map(HarborTask.Step::name).distinct().count() < steps.size()) {
            settings.get("steps").problem("two steps have the same name");
        }
        boolean finalRewardOnly = settings.get("multi_step_reward_strategy")
                .choice("multi_step_reward_strategy", Map.of("mean", false, "final", true))
                .orElse(false);
        List<String> tags = tags();
        files.entries().keySet().stream()
                .filter(path ->
                        path.matches("(steps/[^/]+/)?(trajectory\\.json|(tests|solution)/(.+/)?\\.harborignore)"))
                .forEach(path -> unsupported.add(path + " is not supported"));
        settings.pass("source");
        Optional<String> newer = newerSchema();
        for (String key : settings.unknownKeys()) {
            newer.ifPresentOrElse(
                    version -> unsupported.add(key + " of schema " + version + " is not known"),
                    () -> ignored.accept(key));
        }
        return new HarborTask(container, servers, steps, finalRewardOnly, tags, List.copyOf(unsupported));
    }

    private Optional<String> newerSchema() {
        Optional<String> former = settings.text("version");
        return settings.text("schema_version").or(() -> former).filter(version -> {
            if (!version.matches("\\d{1,6}(\\.\\d{1,6})*")) {
                return false;
            }
            int[] numbers = Stream.of(version.split("\\.", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            return Arrays.compare(Arrays.copyOf(numbers, 2), NEWEST_SCHEMA) > 0;
        });
    }

    /** The metadata is free in form, so nothing in it is a mistake. */
    private List<String> tags() {
        InputNode metadata = settings.get("metadata");
        return Stream.of(
                        metadata.get("category"),
                        metadata.get("difficulty"),
                        metadata.get("tags"),
                        settings.get("task").get("keywords"))
                .flatMap(node -> node.list().stream())
                .flatMap(node -> node.value() instanceof String tag && !tag.isBlank() ? Stream.of(tag) : Stream.empty())
                .distinct()
                .toList();
    }

    private HarborTask.Container container(TomlTable table) {
        // Harbor's own Docker environment does not cap the disk either.
        table.pass("storage", "storage_mb", "gpu_types");
        refuse(table, "gpus", table.get("gpus").number().orElse(BigDecimal.ZERO).signum() > 0, "containers get no GPU");
        refuse(table, "tpu", table.get("tpu").isPresent(), "containers get no TPU");
        refuse(table, "os", !table.text("os").orElse("linux").equalsIgnoreCase("linux"), "containers run Linux");
        table.pass("mcp_servers");
        refuse(table, "skills_dir", table.text("skills_dir").isPresent(), "the contestant gets no skills");
        boolean allowsInternet = table.get("allow_internet").flag().orElse(true);
        return new HarborTask.Container(
                table.text("docker_image").orElse(null),
                files.under("environment"),
                table.positive("cpus").orElse(null),
                memory(table).orElse(null),
                network(table).orElse(allowsInternet),
                table.text("workdir").orElse(null),
                table.variables("env"),
                probe(table.table("healthcheck")),
                table.limit("build_timeout_sec").orElse(TEN_MINUTES));
    }

    private static Optional<Integer> memory(TomlTable table) {
        Optional<Double> former = table.text("memory").flatMap(text -> {
            Matcher size = SIZE.matcher(text);
            if (!size.matches()) {
                table.get("memory").problem("'memory' must be a size such as 2G or 512M, not '" + text + "'");
                return Optional.empty();
            }
            int power = "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT)) - 1;
            return Optional.of(Double.parseDouble(size.group(1)) * Math.pow(1024, power));
        });
        Optional<Integer> stated = table.positive("memory_mb").map(Double::intValue);
        if (stated.isPresent()
                && former.isPresent()
                && stated.get() != former.get().intValue()) {
            table.get("memory").problem("'memory' and 'memory_mb' differ; keep one");
        }
        return stated.or(() -> former.map(Double::intValue));
    }

    private Optional<Boolean> network(TomlTable table) {
        Optional<String> mode = table.get("network_mode")
                .choice("network_mode", Map.of("public", "on", "no-network", "off", "allowlist", "some"));
        boolean listed = !table.get("allowed_hosts").list().isEmpty();
        refuse(table, "allowed_hosts", listed, "a container's network is either on or off");
        return mode.map("on"::equals);
    }

    private static HarborTask.@Nullable Probe probe(TomlTable table) {
        if (!table.isPresent()) {
            return null;
        }
        return new HarborTask.Probe(
                table.get("command").required().text().orElse(""),
                table.pause("interval_sec").orElse(Duration.ofSeconds(5)),
                table.limit("timeout_sec").orElse(Duration.ofSeconds(30)),
                table.pause("start_period_sec").orElse(Duration.ZERO),
                table.pause("start_interval_sec").orElse(Duration.ofSeconds(5)),
                table.get("retries").integer(0, Integer.MAX_VALUE).orElse(3));
    }

    private HarborTask.Step step(String name, TomlTable table, HarborTask.Container container) {
        String folder = name.isEmpty() ? "" : "steps/" + name + "/";
        TomlTable ownVerifier = table.table("verifier");
        boolean separate = separate(ownVerifier).or(() -> separate(verifier)).orElse(false);
        verifier.pass("environment", "environment_mode");
        HarborTask.Container testContainer = null;
        boolean testsInImage = false;
        if (separate) {
            Optional<HarborTask.Container> own = describedBy(ownVerifier);
            Optional<HarborTask.Container> shared = describedBy(verifier);
            HarborTask.Container base = own.or(() -> shared).orElse(container);
            Optional<HarborTask.Container> bundle = (name.isEmpty()
                            ? Optional.<HarborTask.Container>empty()
                            : bundle(base, own, folder + "tests"))
                    .or(() -> bundle(base, shared, "tests"));
            testsInImage = bundle.isPresent();
            testContainer = bundle.orElse(base.forTests(container.image(), container.files()));
        }
        FileTree tests = testsInImage ? FileTree.EMPTY : files.under("tests").with(files.under(folder + "tests"));
        if (!testsInImage && tests.get("test.sh").isEmpty() && unsupported.isEmpty()) {
            problems.add(location, 0, "has no " + folder + "tests/test.sh");
        }
        FileTree solution = files.under(folder + "solution");
        Map<String, String> variables = verifier.variables("env");
        variables.putAll(ownVerifier.variables("env"));
        return new HarborTask.Step(
                name,
                instruction(folder + "instruction.md"),
                name.isEmpty() ? FileTree.EMPTY : runnable(files.under(folder + "workdir"), "setup.sh"),
                probe(table.table("healthcheck")),
                phase(table.table("agent"), agent, ToolLoopSolver.DEFAULT.timeLimit(), container, Map.of()),
                phase(ownVerifier, verifier, TEN_MINUTES, requireNonNullElse(testContainer, container), variables),
                testContainer,
                runnable(tests, "test.sh"),
                runnable(solution.isEmpty() ? files.under("solution") : solution, "solve.sh"),
                solutionVariables,
                leastRewards(table.get("min_reward")),
                Stream.of(verifier, ownVerifier)
                        .flatMap(owner -> owner.tables("collect").stream())
                        .map(HarborTaskReader::collectCommand)
                        .toList(),
                Stream.of(settings, table).flatMap(this::artifacts).toList());
    }

    private Optional<HarborTask.Container> describedBy(TomlTable owner) {
        return Optional.of(owner.table("environment"))
                .filter(TomlTable::isPresent)
                .map(this::container);
    }

    /** A container whose image holds the tests, if one is named or the folder says how to build one. */
    private Optional<HarborTask.Container> bundle(
            HarborTask.Container base, Optional<HarborTask.Container> described, String folder) {
        String image = described.map(HarborTask.Container::image).orElse(null);
        HarborTask.Container bundle = base.forTests(image, runnable(files.under(folder), "test.sh"));
        if (!bundle.hasPlainFiles()) {
            return Optional.of(bundle);
        }
        return Optional.ofNullable(image).map(named -> base.forTests(named, FileTree.EMPTY));
    }

    private static Optional<Boolean> separate(TomlTable table) {
        boolean described = table.get("environment").isPresent();
        return table.get("environment_mode")
                .choice("environment_mode", Map.of("shared", false, "separate", true))
                .or(() -> described ? Optional.of(true) : Optional.empty());
    }

    private HarborTask.Phase phase(
            TomlTable own,
            TomlTable shared,
            Duration usualLimit,
            HarborTask.Container container,
            Map<String, String> variables) {
        Duration limit = shared.limit("timeout_sec").orElse(usualLimit);
        String user = shared.text("user").orElse(null);
        boolean network = network(shared).orElse(container.network());
        return new HarborTask.Phase(
                own.limit("timeout_sec").orElse(limit),
                own.text("user").orElse(user),
                network(own).orElse(network),
                variables);
    }

    private static Map<String, Double> leastRewards(InputNode node) {
        Map<String, Double> least = new TreeMap<>();
        (node.isMapping() ? node.entries() : Map.of(Rewards.MAIN, node))
                .forEach((name, value) -> value.number().ifPresent(number -> least.put(name, number.doubleValue())));
        return least;
    }

    private static HarborTask.CollectCommand collectCommand(TomlTable table) {
        return new HarborTask.CollectCommand(
                table.get("command").required().text().orElse(""),
                table.text("service").orElse(MAIN_SERVICE),
                table.limit("timeout_sec").orElse(Duration.ofMinutes(1)),
                table.text("user").orElse(null));
    }

    private Stream<HarborTask.Artifact> artifacts(TomlTable owner) {
        return owner.get("artifacts").list().stream().map(item -> {
            if (!item.isMapping()) {
                return new HarborTask.Artifact(item.text().orElse(""), MAIN_SERVICE, List.of());
            }
            TomlTable table = owner.child(item, "artifacts");
            // It arranges Harbor's folder of results.
            table.pass("destination");
            return new HarborTask.Artifact(
                    table.get("source").required().text().orElse(""),
                    table.text("service").orElse(MAIN_SERVICE),
                    table.get("exclude").texts());
        });
    }

    /** Without the comments at its top that mark it as a benchmark's data. */
    private String instruction(String path) {
        String instruction = Stream.of(text(path).split("\n", -1))
                .dropWhile(line -> CANARY.matcher(line.strip()).matches())
                .dropWhile(String::isBlank)
                .collect(Collectors.joining("\n"));
        if (instruction.isBlank() && problems.isEmpty()) {
            problems.add(location + "/" + path, 0, "is empty, so a model would be asked nothing");
        }
        return instruction;
    }

    private String text(String path) {
        Optional<FileTree.Entry> file = files.get(path);
        if (file.isEmpty()) {
            problems.add(location, 0, "has no " + path);
        }
        return file.flatMap(entry -> TextFiles.decode(location + "/" + path, entry.content(), problems))
                .orElse("");
    }

    /** Makes a script executable. One that cannot start as Windows saved it becomes plain UTF-8 with line feeds. */
    private static FileTree runnable(FileTree folder, String script) {
        return folder.get(script)
                .map(entry -> {
                    boolean startsWell = entry.text().split("\n", 2)[0].matches("[^\\r\\x00\\uFEFF]*");
                    byte[] content = startsWell
                            ? entry.content()
                            : TextFiles.decode(script, entry.content(), new InputProblems())
                                    .map(text -> text.getBytes(UTF_8))
                                    .orElse(entry.content());
                    return folder.with(new FileTree(
                            new TreeMap<>(Map.of(script, new FileTree.Entry(content, 0755, entry.modified())))));
                })
                .orElse(folder);
    }

    private void refuse(TomlTable table, String key, boolean asked, String reason) {
        if (asked) {
            unsupported.add(table.name(key) + " cannot be honoured: " + reason);
        }
    }
}
