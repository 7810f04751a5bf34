package dev.shakedown.agent;

import dev.shakedown.core.Fault;
import dev.shakedown.core.Machine;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Trial;
import dev.shakedown.core.UserError;
import dev.shakedown.sandbox.Command;
import dev.shakedown.sandbox.Mount;
import dev.shakedown.sandbox.Sandbox;
import dev.shakedown.sandbox.Scratch;
import dev.shakedown.support.Host;
import dev.shakedown.support.Resources;
import dev.shakedown.support.Texts;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens {@link Workspace}s. One serves a whole process, and does nothing until it is needed. Thread-safe. */
public final class Workshop {
    private static final Duration PROBE_TIME = Duration.ofMinutes(1);
    private static final Duration COMMAND_TIME = Duration.ofMinutes(2);
    private static final String VERSIONS = Resources.text(Workshop.class, "versions.txt");

    private final Host host;
    private final Sandbox sandbox;
    private final Supplier<Vertx> vertx;
    private final Toolbox toolbox;
    private volatile @Nullable List<String> missing;
    private volatile @Nullable Map<String, String> versions;
    private volatile @Nullable Boolean overlays;

    public Workshop(Host host, Sandbox sandbox, Supplier<Vertx> vertx) {
        this.host = host;
        this.sandbox = sandbox;
        this.vertx = vertx;
        this.toolbox = new Toolbox(host, sandbox);
    }

    /** What the toolbox lacks, and how to get it. */
    public Optional<String> missing() {
        List<String> lacked = missing;
        if (lacked == null) {
            lacked = toolbox.missing();
            missing = lacked;
        }
        return lacked.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "the agent's toolbox lacks " + String.join(", ", lacked) + "; run scripts/setup --toolbox");
    }

    /**
     * Tries the toolbox in the sandbox.
     *
     * @return versions of its programs, by name
     * @throws UserError if there is no working sandbox, or a program does not run in it
     */
    public Map<String, String> prepare() throws InterruptedException {
        Map<String, String> found = versions;
        if (found == null) {
            sandbox.require();
            Machine.Output output = sandbox.probe(new Command(
                    List.of("/bin/sh", "-c", Placeholders.fill(VERSIONS, Map.of("toolbox", Toolbox.INSIDE))),
                    Map.of(),
                    toolbox.mounts(),
                    null,
                    "",
                    PROBE_TIME));
            if (output.exitCode() != 0) {
                throw new UserError("the agent's toolbox in " + toolbox.folder() + " does not run: "
                        + Texts.abridge(output.stderr().strip(), 300) + "; remove it, and run scripts/setup --toolbox");
            }
            found = output.stdout()
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .collect(Collectors.toMap(
                            words -> words[0], words -> words[1], (first, again) -> first, TreeMap::new));
            versions = found;
        }
        return found;
    }

    /** Removes the scratch folders of agents that crashed. */
    public void removeLeftovers() throws InterruptedException {
        leases().reap(sandbox.reapers());
    }

    Leases leases() {
        return new Leases(host.home().resolve("agent/leases"));
    }

    /**
     * The caller owns both folders.
     *
     * @param history where replaced contents go; it is made when there are some
     */
    public Workspace open(Trial trial, Path data, Path history, Network network) throws InterruptedException {
        return open(
                trial, new DataFolder(data), history, network, new TaskHosts(trial.prompt()), Set.of(), COMMAND_TIME);
    }

    Workspace open(
            Trial trial,
            DataFolder data,
            Path history,
            Network network,
            TaskHosts hosts,
            Set<Path> contested,
            Duration commandTime)
            throws InterruptedException {
        Scratch scratch = sandbox.open(trial);
        try {
            Terminal terminal = new Terminal(scratch, toolbox, network, hosts, vertx);
            return new Workspace(
                    trial,
                    data,
                    history,
                    terminal,
                    commandTime,
                    name -> View.open(data, scratch, name, overlays(data, scratch), contested));
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /**
     * An overlay needs bubblewrap 0.10 and a scratch folder on a file system that can hold one. Root also needs the right to mount.
     */
    private boolean overlays(DataFolder data, Scratch scratch) throws InterruptedException {
        Boolean works = overlays;
        if (works == null) {
            works = mounts(View.overlay(data, scratch, "probe"), scratch);
            overlays = works;
        }
        return works;
    }

    private static boolean mounts(Mount overlay, Scratch scratch) throws InterruptedException {
        try {
            scratch.run(
                    scratch.temporary(),
                    new Command(List.of("true"), Map.of(), List.of(overlay), null, "", PROBE_TIME));
            return true;
        } catch (Fault e) {
            return false;
        }
    }
}
