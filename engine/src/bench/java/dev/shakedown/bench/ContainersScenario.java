package dev.shakedown.bench;

import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the same empty Harbor tasks in Shakedown, in Harbor and as bare commands, on one podman with a store of its own.
 *
 * @param harbor where it is installed; null to leave it out
 */
record ContainersScenario(
        Path root, WorkloadRunner runner, @Nullable Path harbor, int tasks) {
    static final String PEER = "Harbor";

    private static final String IMAGE = "localhost/empty-task:1";
    private static final String AT_ONCE = String.valueOf(Runtime.getRuntime().availableProcessors());

    private interface Way {
        /** Runs the tasks in a folder, and gives the seconds that they took. */
        double time(TimedCommands shell, String folder, int count) throws IOException, InterruptedException;
    }

    List<ResultRow> run() throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        // The folder's own path may be too long for a socket.
        Path socket = Files.createTempDirectory("bench-").resolve("podman.sock");
        TimedCommands shell = new TimedCommands(folder, variables(folder, socket));
        prepare(shell);
        Process podman =
                shell.start(List.of("podman", "system", "service", "--time=0", "unix://" + socket), "podman.log");
        try {
            while (!Files.exists(socket)) {
                if (podman.waitFor(50, TimeUnit.MILLISECONDS)) {
                    throw new IOException("podman's service ended: " + Files.readString(folder.resolve("podman.log")));
                }
            }
            makeImage(shell);
            return compare(shell);
        } finally {
            podman.destroy();
            podman.waitFor();
            Files.deleteIfExists(socket);
            Files.delete(socket.getParent());
        }
    }

    private List<ResultRow> compare(TimedCommands shell) throws IOException, InterruptedException {
        Map<String, Double> seconds = new HashMap<>();
        double ours = measure(ShakedownHarness.NAME, this::shakedown, shell);
        seconds.put(ShakedownHarness.NAME, ours);
        double bare = measure("Bare podman", ContainersScenario::bare, shell);
        if (harbor != null) {
            seconds.put(PEER, measure(PEER, this::harbor, shell));
        }
        ResultRow whole = ResultRow.of("Whole command", "%.1f s", seconds);
        List<ResultRow> rows = new ArrayList<>(List.of(
                whole,
                ours("The same as podman commands under `xargs -P" + AT_ONCE + "`", "%.1f s", bare),
                ours("Time against those commands", "%.2f times", ours / bare).atMost(1.3)));
        whole.lowestPeer()
                .ifPresent(peer -> rows.add(ours("Share of Harbor's time", "%.1f%%", 100 * ours / peer)
                        .atMost(100.0 / 3)));
        return rows;
    }

    /** One task first, so that what is done only once is not timed. */
    private double measure(String name, Way way, TimedCommands shell) throws IOException, InterruptedException {
        System.err.println(name + ": " + Texts.count(tasks, "task") + ", " + AT_ONCE + " at once");
        way.time(shell, "first", 1);
        return way.time(shell, "tasks", tasks);
    }

    private double shakedown(TimedCommands shell, String folder, int count) throws IOException, InterruptedException {
        ShakedownHarness harness = new ShakedownHarness(root, "", false);
        double seconds =
                seconds(shell, harness.command("run", folder, "--models", "oracle", "--concurrency", AT_ONCE, "--yes"));
        requireAll(ShakedownHarness.NAME, harness.stored(shell).passed(), count);
        return seconds;
    }

    private double harbor(TimedCommands shell, String folder, int count) throws IOException, InterruptedException {
        double seconds = seconds(
                shell,
                List.of(
                        requireNonNull(harbor).resolve("bin/harbor").toString(),
                        "run",
                        "--path=" + folder,
                        "--agent=oracle",
                        "--env=docker",
                        "--n-concurrent=" + AT_ONCE,
                        "--jobs-dir=jobs",
                        "--job-name=" + folder,
                        "--quiet",
                        "--yes"));
        requireAll(PEER, fullRewards(shell, "jobs/" + folder + "/*/verifier/reward.txt"), count);
        return seconds;
    }

    private static double bare(TimedCommands shell, String folder, int count) throws IOException, InterruptedException {
        shell.run(List.of("sh", "-c", "rm -rf rewards && mkdir rewards"));
        double seconds = seconds(
                shell,
                List.of("sh", "-c", "ls -d " + folder + "/* | xargs -n1 -P" + AT_ONCE + " sh container.sh " + IMAGE));
        requireAll("Bare podman", fullRewards(shell, "rewards/*"), count);
        return seconds;
    }

    private static double seconds(TimedCommands shell, List<String> command) throws IOException, InterruptedException {
        return shell.time(command, TimedCommands.Watcher.NONE).wallSeconds();
    }

    private static long fullRewards(TimedCommands shell, String files) throws IOException, InterruptedException {
        return shell.run(List.of("sh", "-c", "cat " + files + " || true"))
                .lines()
                .filter("1"::equals)
                .count();
    }

    private static void requireAll(String name, long passed, int count) throws IOException {
        if (passed != count) {
            throw new IOException(name + " passed " + passed + " of " + Texts.count(count, "task") + ".");
        }
    }

    private Map<String, String> variables(Path folder, Path socket) {
        return Map.of(
                "SHAKEDOWN_HOME", folder.resolve("home").toString(),
                "CONTAINERS_STORAGE_CONF", folder.resolve("storage.conf").toString(),
                "CONTAINERS_CONF_OVERRIDE", folder.resolve("containers.conf").toString(),
                "DOCKER_HOST", "unix://" + socket,
                "DOCKER_CONFIG", folder.resolve("docker").toString(),
                "HARBOR_TELEMETRY", "0",
                "PATH", System.getenv("PATH") + (harbor == null ? "" : ":" + harbor.resolve("bin")));
    }

    private void prepare(TimedCommands shell) throws IOException {
        Path folder = shell.folder();
        shell.write("shakedown.yaml", "{}");
        shell.copy("container.sh");
        shell.write("storage.conf", """
                [storage]
                driver = "overlay"
                graphroot = %s
                runroot = %s""".formatted(quoted(folder.resolve("store")), quoted(folder.resolve("state"))));
        // systemd cannot see into the benchmark's process namespace, and no process may linger after a command.
        shell.write("containers.conf", """
                [engine]
                cgroup_manager = "cgroupfs"
                exit_command_delay = 10
                [network]
                network_config_dir = %s""".formatted(quoted(folder.resolve("networks"))));
        if (harbor != null) {
            shell.write("docker/config.json", Json.write(Map.of("cliPluginsExtraDirs", List.of(harbor + "/bin"))));
        }
        writeTask(shell, "first/task", IMAGE);
        for (int task = 1; task <= tasks; task++) {
            writeTask(shell, "tasks/task-" + task, IMAGE);
        }
    }

    private void makeImage(TimedCommands shell) throws IOException, InterruptedException {
        // Shakedown makes its base image when a task names it.
        writeTask(shell, "base/task", ContainerHost.BASE_IMAGE);
        shakedown(shell, "base", 1);
        // Without this signal, Harbor would wait ten seconds for each container to stop.
        shell.write("image/Dockerfile", "FROM " + ContainerHost.BASE_IMAGE + "\nSTOPSIGNAL SIGKILL");
        shell.run(List.of("podman", "build", "--quiet", "--tag", IMAGE, "image"));
    }

    private static void writeTask(TimedCommands shell, String folder, String image) throws IOException {
        shell.write(
                folder + "/task.toml", "[environment]\ndocker_image = \"" + image + "\"\ncpus = 1\nmemory_mb = 256");
        shell.write(folder + "/instruction.md", "Do nothing.");
        shell.write(folder + "/solution/solve.sh", "#!/bin/bash");
        shell.write(folder + "/tests/test.sh", "#!/bin/bash\necho 1 >/logs/verifier/reward.txt");
        Files.createDirectory(shell.folder().resolve(folder).resolve("environment"));
    }

    private static String quoted(Path path) {
        return Json.write(path.toString());
    }

    private static ResultRow ours(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }
}
