package dev.shakedown.runtime.bubblewrap;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.runtime.TarArchives;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/**
 * A sandbox that lasts for a trial. One instance is one view of it: what the programs that it starts can see, and who
 * can see into them. Closing any view closes the sandbox.
 */
public final class SandboxGuest implements Guest {
    private static final Duration STEP_LIMIT = Duration.ofMinutes(2);
    private static final String SERVICE_WORK = "service-work";
    private static final String UNPACK = "mkdir -p -- \"$0\" && cd -- \"$0\" && exec tar -xpf - --recursive-unlink";

    private final Parts parts;
    private final GuestLauncher.View view;
    private final boolean forServices;

    /** What all views share. */
    private record Parts(
            GuestLauncher launcher,
            ScratchFolder scratch,
            GuestNamespaces namespaces,
            GuestSupervisor supervisor,
            GuestMonitor monitor) {}

    private SandboxGuest(Parts parts, GuestLauncher.View view, boolean forServices) {
        this.parts = parts;
        this.view = view;
        this.forServices = forServices;
    }

    /** It takes over the scratch folder, and starts no process until one is needed. */
    static SandboxGuest in(
            ScratchFolder scratch, GuestLauncher launcher, CommandSupervisor queues, ProgramFiles programs) {
        GuestLauncher.View view = new GuestLauncher.View(
                scratch.place(scratch.folder("work"), scratch.temporary()),
                programs,
                Stream.concat(SystemFiles.shellData().stream(), scratch.names().stream())
                        .toList(),
                false);
        GuestNamespaces namespaces = new GuestNamespaces(launcher);
        GuestSupervisor supervisor = new GuestSupervisor(queues, namespaces, scratch::diskUsed, scratch.seniority());
        queues.monitor().add(supervisor);
        return new SandboxGuest(new Parts(launcher, scratch, namespaces, supervisor, queues.monitor()), view, false);
    }

    /** Where to make folders for {@link #shielded(List)}. They count towards the cap on disk. */
    public ScratchFolder scratch() {
        return parts.scratch;
    }

    @Override
    public SandboxGuest shielded() {
        return shielded(List.of());
    }

    /** As {@link #shielded()}, with mounts that only this view has. */
    public SandboxGuest shielded(List<SandboxMount> mounts) {
        return with(view.place(), mounts, true, forServices);
    }

    /**
     * A view that shares only the network with the contestant. It has its own processes, {@code /work} and
     * {@code /tmp}. Of the caps, only that on disk and the kernel's limits hold for it.
     */
    public SandboxGuest services(List<SandboxMount> mounts) {
        ScratchFolder scratch = parts.scratch;
        return with(scratch.place(scratch.folder(SERVICE_WORK), scratch.folder("service-tmp")), mounts, true, true);
    }

    /** As {@link #services}, with these files in its {@code /work}. Call it before any service runs. */
    public SandboxGuest servicesWith(FileTree files) {
        parts.scratch.folder(SERVICE_WORK).write(files);
        return services(List.of());
    }

    @Override
    public SandboxGuest showing(List<HostMount> mounts) {
        return mounting(mounts.stream()
                .map(mount -> SandboxMount.readOnly(mount.source(), mount.target()))
                .toList());
    }

    /** This view, with more mounts. */
    public SandboxGuest mounting(List<SandboxMount> mounts) {
        return with(view.place(), mounts, view.shielded(), forServices);
    }

    /** The file by which a program of the host joins the sandbox's network. Some program must have been started. */
    public Path networkNamespace() {
        return parts.namespaces.network();
    }

    /** Kills the contestant's processes. The guest goes on with its files. */
    public void endProcesses() {
        parts.supervisor.endProcesses();
    }

    @Override
    public String workFolder() {
        return parts.scratch.locate(SandboxMount.writable(view.place().work(), "/work"));
    }

    @Override
    public boolean hasUsers() {
        return false;
    }

    @Override
    public MachineSession.Output supervise(Command command) throws InterruptedException {
        MachineSession.Output output = forServices ? command.run() : parts.supervisor.supervise(command);
        parts.scratch.requireDiskNotFull(output);
        return output;
    }

    @Override
    public GuestProcess spawn(
            List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        if (!forServices) {
            parts.supervisor.admit();
        }
        ProcessNamespace namespace = parts.namespaces.open(forServices, view.place());
        ScratchFolder.unlock(view.place());
        JoinedProcess process = namespace.join(view, arguments);
        Map<String, String> variables = new HashMap<>(parts.launcher.variables(view));
        variables.putAll(context.variables());
        process.release(requireNonNullElse(context.folder(), workFolder()), variables, stdout, stderr);
        return process;
    }

    /** The script is a file that only this command sees, so it may be of any length. */
    @Override
    public MachineSession.Output runScript(String script, CommandContext context, byte[] input, Duration limit)
            throws InterruptedException {
        parts.namespaces.requireOpen();
        String name = UUID.randomUUID().toString();
        SandboxMount file = parts.scratch.scriptFile(name, script);
        try {
            return with(view.place(), List.of(file), view.shielded(), forServices)
                    .run(parts.scratch.scriptLine(file), context, input, limit);
        } finally {
            try {
                Files.deleteIfExists(file.source());
            } catch (IOException ignored) {
                // It goes with the scratch folder.
            }
        }
    }

    @Override
    public void copyIn(String folder, FileTree files) throws InterruptedException {
        String target = Path.of(workFolder()).resolve(folder).normalize().toString();
        if (!forServices
                && target.equals(workFolder())
                && parts.namespaces.whileEmpty(
                        () -> parts.scratch.folder("work").write(files))) {
            return;
        }
        // A process could put a link in the way at any moment. From within the sandbox, none leads out.
        MachineSession.Output output = shielded()
                .run(
                        List.of("/bin/sh", "-c", UNPACK, target),
                        CommandContext.DEFAULT,
                        TarArchives.pack(files, 0, 0),
                        STEP_LIMIT);
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    "files cannot be written to " + target + ": "
                            + Texts.abridge(output.stderr().strip(), 300));
        }
    }

    @Override
    public FileTree copyOut(String folder) throws InterruptedException {
        Optional<Path> path = writable(folder);
        return path.isEmpty() ? FileTree.EMPTY : reader().read(path.get(), ".", true);
    }

    @Override
    public Optional<byte[]> read(String file) throws InterruptedException {
        Optional<Path> path = writable(file);
        if (path.isEmpty()) {
            return Optional.empty();
        }
        return reader()
                .read(path.get().resolveSibling(""), String.valueOf(path.get().getFileName()), false)
                .entries()
                .values()
                .stream()
                .findFirst()
                .map(FileTree.Entry::content);
    }

    /** The bridge runs among the services, where the contestant cannot end it. */
    @Override
    public void bridge(int port, Path socket) throws InterruptedException {
        if (parts.launcher instanceof UnconfinedGuestLauncher) {
            throw UnconfinedLauncher.noBridge();
        }
        PortBridge bridge = new PortBridge(port, socket);
        MachineSession.Output output = services(List.of(bridge.mount()))
                .run(List.of("/bin/sh", "-c", bridge.script()), CommandContext.DEFAULT, new byte[0], STEP_LIMIT);
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "port " + port + " cannot be bridged: "
                            + Texts.abridge(output.stderr().strip(), 300));
        }
    }

    @Override
    public GuestProcess spawnSocat(List<String> arguments, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        return services(List.of())
                .spawn(
                        Stream.concat(Stream.of("socat"), arguments.stream()).toList(),
                        CommandContext.DEFAULT,
                        stdout,
                        stderr);
    }

    @Override
    public Checker openChecker(CheckerFiles files) {
        return SandboxChecker.of(this, files);
    }

    @Override
    public void close() {
        parts.monitor.remove(parts.supervisor);
        parts.supervisor.close();
        parts.scratch.close();
    }

    private SandboxGuest with(CommandLauncher.Place place, List<SandboxMount> more, boolean shield, boolean services) {
        List<SandboxMount> mounts =
                Stream.concat(view.mounts().stream(), more.stream()).toList();
        return new SandboxGuest(parts, new GuestLauncher.View(place, view.programs(), mounts, shield), services);
    }

    private GuestFileReader reader() {
        parts.namespaces.requireOpen();
        return new GuestFileReader(parts.launcher, view.place());
    }

    /** The absolute path, if it lies in one of the two folders that are the guest's own. */
    private Optional<Path> writable(String path) {
        String temporary =
                parts.scratch.locate(SandboxMount.writable(view.place().temporary(), "/tmp"));
        try {
            return Optional.of(Path.of(workFolder()).resolve(path).normalize())
                    .filter(whole -> whole.startsWith(workFolder()) || whole.startsWith(temporary));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
