package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxCommand;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.egress.TaskHosts;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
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

/** Opens {@link DataWorkspace}s. One serves a whole process, and does nothing until it is needed. Thread-safe. */
public final class DataWorkspaces {
    private static final Duration PROBE_TIME = Duration.ofMinutes(1);
    private static final Duration COMMAND_TIME = Duration.ofMinutes(2);
    private static final String VERSIONS = JarResources.text(DataWorkspaces.class, "versions.txt");

    private final HostMachine host;
    private final Sandbox sandbox;
    private final Supplier<Vertx> vertx;
    private final InstalledPrograms programs;
    private volatile @Nullable List<String> missing;
    private volatile @Nullable Map<String, String> versions;
    private volatile @Nullable Boolean overlays;

    public DataWorkspaces(HostMachine host, Sandbox sandbox, Supplier<Vertx> vertx) {
        this.host = host;
        this.sandbox = sandbox;
        this.vertx = vertx;
        this.programs = new InstalledPrograms(host, sandbox);
    }

    /** What the toolbox lacks, and how to get it. */
    public Optional<String> missing() {
        List<String> lacked = missing;
        if (lacked == null) {
            lacked = programs.missing();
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
            MachineSession.Output output = sandbox.probe(new SandboxCommand(
                    List.of("/bin/sh", "-c", Placeholders.fill(VERSIONS, Map.of("toolbox", InstalledPrograms.INSIDE))),
                    Map.of(),
                    programs.mounts(),
                    null,
                    "",
                    PROBE_TIME));
            if (output.exitCode() != 0) {
                throw new UserError("the agent's toolbox in " + programs.folder() + " does not run: "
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

    /** What shows the toolbox in a sandbox, as far as it is installed. */
    public List<SandboxMount> toolboxMounts() {
        return programs.mounts();
    }

    /** Removes the scratch folders of agents that crashed. */
    public void removeLeftovers() throws InterruptedException {
        leases().reap(sandbox.reapers());
    }

    public Path scratchParent() {
        return sandbox.scratchParent();
    }

    public ScratchRecords leases() {
        return new ScratchRecords(host.home().resolve("agent/leases"));
    }

    /**
     * The caller owns both folders.
     *
     * @param history where replaced contents go; it is made when there are some
     */
    public DataWorkspace open(Trial trial, Path data, Path history, EgressPolicy policy) throws InterruptedException {
        return open(
                trial, new DataFolder(data), history, policy, new TaskHosts(trial.prompt()), Set.of(), COMMAND_TIME);
    }

    public DataWorkspace open(
            Trial trial,
            DataFolder data,
            Path history,
            EgressPolicy policy,
            TaskHosts hosts,
            Set<Path> contested,
            Duration commandTime)
            throws InterruptedException {
        ScratchFolder scratch = sandbox.open(trial);
        try {
            WorkspaceShell shell = new WorkspaceShell(scratch, programs, policy, hosts, vertx);
            return new DataWorkspace(
                    trial,
                    data,
                    history,
                    shell,
                    commandTime,
                    name -> PrivateView.open(data, scratch, name, overlays(data, scratch), contested));
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /**
     * A sandbox for an agent, which takes over the scratch folder.
     *
     * @param folders of that scratch folder; one must be at {@code /data}
     */
    public ToolboxGuest startGuest(Trial trial, ScratchFolder scratch, List<SandboxMount> folders, EgressPolicy policy)
            throws InterruptedException {
        return new WorkspaceShell(scratch, programs, policy, new TaskHosts(trial.prompt()), vertx)
                .lasting(sandbox.startIn(scratch, ProgramFiles.NONE), folders);
    }

    /**
     * An overlay needs bubblewrap 0.10 and a scratch folder on a file system that can hold one. Root also needs the right to mount.
     */
    private boolean overlays(DataFolder data, ScratchFolder scratch) throws InterruptedException {
        Boolean works = overlays;
        if (works == null) {
            works = mounts(PrivateView.overlay(data, scratch, "probe"), scratch);
            overlays = works;
        }
        return works;
    }

    private static boolean mounts(SandboxMount overlay, ScratchFolder scratch) throws InterruptedException {
        try {
            scratch.run(
                    scratch.temporary(),
                    new SandboxCommand(List.of("true"), Map.of(), List.of(overlay), null, "", PROBE_TIME));
            return true;
        } catch (TrialFault e) {
            return false;
        }
    }
}
