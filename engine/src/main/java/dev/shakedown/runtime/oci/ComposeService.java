package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.oci.ContainerService.Launch;
import dev.shakedown.runtime.oci.ContainerService.Networking;
import dev.shakedown.runtime.oci.ContainerService.Stage;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one service of a Compose file. The service {@code main} is laid over the request. */
final class ComposeService {
    /** No port is published, and the others change nothing that a trial could see. */
    private static final String PASSED_OVER =
            "ports expose labels logging init pull_policy stop_grace_period stop_signal";

    private static final String[] KEYS = ("image build command entrypoint user working_dir environment env_file tty"
                    + " stdin_open healthcheck depends_on volumes networks network_mode hostname container_name"
                    + " extra_hosts cpus mem_limit pids_limit deploy " + ComposeHostSettings.KEYS + " " + PASSED_OVER)
            .split(" ", -1);
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,62}");
    private static final String DOCKERFILE = "Dockerfile";
    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(#.*)?\\n");
    private static final Pattern CONTINUATION = Pattern.compile("[\\\\`][ \\t]*+\\n");
    private static final Pattern HOST_NETWORK_STEP =
            Pattern.compile("(?im)^[ \\t]*+(ONBUILD\\s++)?RUN(\\s++--(?!network)\\S++)*+\\s++--network=[\"']?host");

    /** The engine fetches it, outside the build's packet filter. */
    private static final Pattern PLAIN_DOWNLOAD =
            Pattern.compile("(?im)^[ \\t]*+(ONBUILD\\s++)?ADD(\\s++--\\S++)*+[\\s\\[\"']++http://");

    private final String name;
    private final InputNode node;
    private final ComposeValues values;
    private final ContainerRequest request;
    private final boolean main;

    ComposeService(String name, InputNode node, ComposeValues values) {
        this.name = name;
        this.node = node;
        this.values = values;
        this.request = values.request();
        this.main = name.equals(ContainerService.MAIN);
    }

    ContainerService read() {
        values.honour(node, KEYS);
        Networking networking = networking();
        ComposeHostSettings host = new ComposeHostSettings(node, values);
        return new ContainerService(
                name, image(), caps(), launch(), health(), needs(networking), host.mounts(), networking, host.fields());
    }

    private ImageSource image() {
        if (node.get("build").isPresent()) {
            return build(node.get("build"));
        }
        String image = values.text(node.get("image")).orElse(main ? request.image() : null);
        if (image != null) {
            ImageSource.Named named = new ImageSource.Named(image);
            if (!named.isValid() && values.obstacles().isEmpty()) {
                node.get("image").problem("'" + Texts.abridge(image, 60) + "' is not the name of an image");
            }
            return named;
        }
        if (!main) {
            node.problem("the service '" + name + "' needs 'image' or 'build'");
        } else if (request.files().get(DOCKERFILE).isEmpty()) {
            node.problem("the contestant's container needs an 'image', an environment/Dockerfile, or a Compose service"
                    + " named 'main'");
        }
        FileTree.Entry recipe = request.files().get(DOCKERFILE).orElse(FileTree.Entry.of(""));
        return ImageSource.Built.of(withRecipe(request.files(), DOCKERFILE, recipe), DOCKERFILE, Map.of(), "");
    }

    private ImageSource build(InputNode build) {
        if (build.isMapping()) {
            values.honour(build, "context", "dockerfile", "dockerfile_inline", "args", "target");
        }
        String folder =
                values.text(build.isMapping() ? build.get("context") : build).orElse(".");
        String file = values.text(build.get("dockerfile")).orElse(DOCKERFILE);
        Optional<String> inside = ComposeValues.within(folder);
        FileTree context = ComposeValues.below(request.files(), inside.orElse(""));
        Optional<FileTree.Entry> recipe = values.text(build.get("dockerfile_inline"))
                .map(FileTree.Entry::of)
                .or(() -> ComposeValues.within(folder + "/" + file).flatMap(request.files()::get));
        if (inside.isEmpty()) {
            values.unsupported("a build context outside its folder");
        } else if (recipe.isEmpty() && values.obstacles().isEmpty()) {
            build.problem("there is no " + file + " in " + folder);
        }
        String dockerfile = ComposeValues.within(file).orElse(".Dockerfile");
        return ImageSource.Built.of(
                withRecipe(context, dockerfile, recipe.orElse(FileTree.Entry.of(""))),
                dockerfile,
                values.assignments(build.get("args")),
                values.text(build.get("target")).orElse(""));
    }

    /** The Dockerfile goes to the engine as plain text, since a here-document would keep a Windows editor's line ends. */
    private FileTree withRecipe(FileTree context, String dockerfile, FileTree.Entry recipe) {
        String text = values.decode(dockerfile, recipe);
        String steps =
                CONTINUATION.matcher(COMMENT.matcher(text).replaceAll("")).replaceAll("");
        if (HOST_NETWORK_STEP.matcher(steps).find()) {
            values.require(ContainerSettings.Allowance.PRIVILEGES, "this machine's network, with RUN --network=host");
        }
        if (PLAIN_DOWNLOAD.matcher(steps).find()) {
            values.require(ContainerSettings.Allowance.PRIVILEGES, "this machine's network, with ADD from http://");
        }
        return context.with(FileTree.ofText(Map.of(dockerfile, text)));
    }

    private ContainerCaps caps() {
        values.honour(node.get("deploy"), "resources");
        InputNode resources = node.get("deploy").get("resources");
        values.honour(resources.get("reservations"), "cpus", "memory");
        InputNode limits = resources.get("limits");
        ContainerCaps base = main ? request.caps() : ContainerCaps.DEFAULT;
        return new ContainerCaps(
                ContainerSizes.cpus(values.filled(node.get("cpus").over(limits.get("cpus"))))
                        .orElse(base.cpus()),
                ContainerSizes.mebibytes(values.filled(node.get("mem_limit").over(limits.get("memory"))))
                        .orElse(base.memoryMebibytes()),
                values.filled(node.get("pids_limit").over(limits.get("pids")))
                        .integer(1, 65_536)
                        .orElse(base.processes()));
    }

    private Launch launch() {
        List<String> entrypoint = values.command(node.get("entrypoint")).orElse(null);
        List<String> command = values.command(node.get("command")).orElse(null);
        if (main && command == null) {
            boolean bare = entrypoint == null && !request.keepsEntrypoint();
            entrypoint = bare ? ContainerService.WAIT : entrypoint;
            command = bare ? List.of() : ContainerService.WAIT;
        }
        Map<String, String> variables = new LinkedHashMap<>(main ? values.requested() : Map.of());
        for (InputNode file : node.get("env_file").list()) {
            String path =
                    values.text(file.isMapping() ? file.get("path") : file).orElse("");
            Optional<Map<String, String>> read = ComposeValues.within(path).flatMap(values::variablesFile);
            read.ifPresent(variables::putAll);
            if (read.isEmpty() && file.get("required").flag().orElse(true)) {
                file.problem("there is no file " + path + " in environment/");
            }
        }
        variables.putAll(values.assignments(node.get("environment")));
        return new Launch(
                entrypoint,
                command,
                values.text(node.get("user")).orElse(main ? request.user() : null),
                values.text(node.get("working_dir")).orElse(main ? request.folder() : null),
                variables,
                values.flag(node.get("tty")) || values.flag(node.get("stdin_open")));
    }

    private @Nullable HealthCheck health() {
        InputNode check = node.get("healthcheck");
        values.honour(check, "test", "interval", "timeout", "start_period", "start_interval", "retries", "disable");
        if (main && request.healthCheck() != null) {
            return request.healthCheck();
        }
        if (values.flag(check.get("disable"))) {
            return HealthCheck.NONE;
        }
        InputNode test = check.get("test");
        if (!test.isPresent()) {
            return null;
        }
        List<String> words = values.texts(test);
        if (test.isList()
                && (words.isEmpty() || !List.of("CMD", "CMD-SHELL", "NONE").contains(words.getFirst()))) {
            test.problem("a list in 'test' starts with CMD, CMD-SHELL or NONE");
        }
        return new HealthCheck(
                test.isList() ? HealthCheck.fromTest(words) : HealthCheck.script(String.join(" ", words)),
                time(check.get("interval"), HealthCheck.NONE.interval()),
                time(check.get("timeout"), HealthCheck.NONE.timeout()),
                time(check.get("start_period"), Duration.ZERO),
                values.filled(check.get("retries")).integer(0, 100_000).orElse(HealthCheck.NONE.retries()));
    }

    /** Zero stands for the default. */
    private Duration time(InputNode time, Duration otherwise) {
        return values.text(time).filter(text -> !text.matches("0+[a-z]*")).isPresent()
                ? values.filled(time).duration().orElse(otherwise)
                : otherwise;
    }

    private Map<String, Stage> needs(Networking networking) {
        Map<String, Stage> needs = new LinkedHashMap<>();
        networking.sharedWith().ifPresent(other -> needs.put(other, Stage.STARTED));
        InputNode dependencies = node.get("depends_on");
        if (!dependencies.isMapping()) {
            values.texts(dependencies).forEach(other -> needs.put(other, Stage.STARTED));
            return needs;
        }
        Map<String, Stage> conditions = new HashMap<>();
        Texts.byLabel(Stage.class).forEach((label, stage) -> conditions.put("service_" + label, stage));
        dependencies
                .entries()
                .forEach((other, how) -> needs.put(
                        other,
                        how.get("condition").choice("condition", conditions).orElse(Stage.STARTED)));
        return needs;
    }

    private Networking networking() {
        String mode = values.text(node.get("network_mode")).orElse(Networking.BRIDGE);
        if (mode.equals("host")) {
            values.require(ContainerSettings.Allowance.PRIVILEGES, "this machine's network");
        } else if (!mode.matches("bridge|none|service:.+")) {
            values.unsupported("the network_mode '" + Texts.abridge(mode, 60) + "'");
        }
        String hostname = values.text(node.get("hostname")).orElse(name);
        Set<String> names = new LinkedHashSet<>(List.of(name, hostname));
        values.text(node.get("container_name")).ifPresent(names::add);
        InputNode joined = node.get("networks");
        Set<String> networks =
                new HashSet<>(joined.isMapping() ? joined.entries().keySet() : values.texts(joined));
        for (String network : networks) {
            values.honour(joined.get(network), "aliases");
            names.addAll(values.texts(joined.get(network).get("aliases")));
        }
        if (networks.isEmpty()) {
            networks.add("default");
        }
        names.stream()
                .filter(each ->
                        !NAME.matcher(each).matches() && values.obstacles().isEmpty())
                .forEach(each -> node.problem("'" + Texts.abridge(each, 70) + "' cannot be the name of a host"));
        InputNode declared = values.file().get("networks");
        boolean internal = networks.stream()
                .allMatch(network -> values.flag(declared.get(network).get("internal")));
        return new Networking(mode, networks, List.copyOf(names), internal, extraHosts(), hostname);
    }

    private List<String> extraHosts() {
        InputNode extra = node.get("extra_hosts");
        List<String> hosts =
                extra.isMapping() ? RunningContainer.assignments(values.assignments(extra)) : values.texts(extra);
        if (hosts.stream().anyMatch(line -> line.endsWith("host-gateway"))) {
            values.unsupported("host-gateway");
        }
        return hosts.stream().map(line -> line.replaceFirst("=", ":")).toList();
    }
}
