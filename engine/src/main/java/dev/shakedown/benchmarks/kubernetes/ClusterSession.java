package dev.shakedown.benchmarks.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A trial's shell, whose inventory also lists the objects of its cluster. */
record ClusterSession(GuestSession shell, RunningCluster cluster) implements MachineSession, TerminalSession {
    private static final Duration LISTING_LIMIT = Duration.ofMinutes(3);
    private static final byte[] INVENTORY = ClusterFiles.script("inventory.py").getBytes(UTF_8);

    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        Output listing = shell.checker().check("cd && python3 -", INVENTORY, LISTING_LIMIT);
        cluster.requireRunning();
        if (listing.exitCode() != 0) {
            // Before the work, this is blamed on the task. After it, only the contestant can have broken what worked.
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    "the cluster's objects cannot be listed: "
                            + Texts.abridge(listing.stderr().strip(), 600));
        }
        return shell.inventory(secrets)
                .with(Json.MAPPER
                        .readTree(listing.stdout())
                        .valueStream()
                        .map(object -> new Inventory.Item(
                                Inventory.Kind.RESOURCE,
                                object.path("name").asString(),
                                object.path("identity").asString(),
                                Json.readObject(object.path("fields").toString())))
                        .toList());
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        cluster.requireRunning();
        return shell.observe();
    }

    @Override
    public List<Tool> tools() {
        return shell.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        cluster.requireRunning();
        return shell.call(tool, arguments);
    }

    @Override
    public Guest guest() {
        return shell.guest();
    }

    @Override
    public String description() {
        return shell.description();
    }

    @Override
    public CommandContext contestant() {
        return shell.contestant();
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return shell.run(script, input, timeLimit);
    }

    /** What a check found counts only if the cluster outlasted it. */
    @Override
    public Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        Output output = shell.runCheck(script, input, timeLimit);
        cluster.requireRunning();
        return output;
    }

    @Override
    public boolean hasChecker() {
        return shell.hasChecker();
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return shell.read(path);
    }

    @Override
    public void close() {
        cluster.close();
        shell.close();
    }
}
