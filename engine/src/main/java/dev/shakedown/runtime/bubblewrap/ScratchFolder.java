package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.DiskSpace;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One trial's files on the host. A command sees only the folder that it runs in, /tmp, and what it mounts. */
public final class ScratchFolder implements AutoCloseable {
    static final String KIND = "scratch";

    private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);
    private static final Pattern NAME = Pattern.compile("shakedown-[0-9a-f]{16}");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int LONGEST_SOCKET_PATH = 107;
    private static final String BASH = "/bin/bash";
    static final String SHELL = Files.isExecutable(Path.of(BASH)) ? BASH : "/bin/sh";
    private static final String AWAIT_OUTPUT = JarResources.text(ScratchFolder.class, "await-output.txt");

    /** The C library's words for ENOSPC. */
    private static final String NO_SPACE = "No space left on device";

    private final Sandbox sandbox;
    private final Path root;
    private final OptionalInt user;
    private final long seniority;
    private final Trial.Lease lease;
    private final Map<String, SandboxFolder> folders = new ConcurrentHashMap<>();
    private final AtomicBoolean removed = new AtomicBoolean();
    private long exempt;

    private ScratchFolder(Sandbox sandbox, Path root, OptionalInt user, long seniority, Trial.Lease lease) {
        this.sandbox = sandbox;
        this.root = root;
        this.user = user;
        this.seniority = seniority;
        this.lease = lease;
    }

    static ScratchFolder create(Sandbox sandbox, Trial trial, Path parent, OptionalInt user)
            throws InterruptedException {
        Path root = parent.resolve("shakedown-" + HexFormat.of().toHexDigits(RANDOM.nextLong()));
        Trial.Lease lease = trial.lease(KIND, root.toString());
        try {
            Files.createDirectory(
                    root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            lease.close();
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "cannot make a scratch folder in " + parent + ": " + TextFiles.explain(e));
        }
        return new ScratchFolder(sandbox, root, user, trial.seniority(), lease);
    }

    static void reap(String handle) throws IOException {
        Path folder = Path.of(handle);
        if (!folder.isAbsolute()
                || !NAME.matcher(String.valueOf(folder.getFileName())).matches()) {
            throw new IOException(handle + " is not a scratch folder");
        }
        UntrustedTrees.delete(folder);
    }

    /** The folder of that name, made on first use. */
    public SandboxFolder folder(String name) {
        return folders.computeIfAbsent(name, unused -> {
            try {
                return new SandboxFolder(root.resolve(name), user);
            } catch (IOException e) {
                throw SandboxFolder.lost(e);
            }
        });
    }

    /** What commands see as /tmp, and have as their home. */
    public SandboxFolder temporary() {
        return folder("tmp");
    }

    /** Keeps what the folder holds now from counting towards the cap on disk. */
    public void exemptContents() throws IOException {
        exempt = UntrustedTrees.measure(root, Long.MAX_VALUE / 4).bytes();
    }

    /** A bridge for this trial. The caller serves its socket before it runs a command with it. */
    public PortBridge bridge(int port) {
        Path socket = root.resolve(port + ".sock");
        if (socket.toString().getBytes(UTF_8).length > LONGEST_SOCKET_PATH) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, socket + " is too long for a socket; set TMPDIR to a shorter path");
        }
        return new PortBridge(port, socket);
    }

    /** Files that give the command's user and {@code localhost} a name. A command that needs them mounts them. */
    public List<SandboxMount> names() {
        if (!folders.containsKey("etc")) {
            long id = user.isPresent() ? user.getAsInt() : new UnixSystem().getUid();
            folder("etc")
                    .write(FileTree.ofText(Map.of(
                            "passwd", "sandbox:x:" + id + ":" + id + ":sandbox:/tmp:" + SHELL + "\n",
                            "group", "sandbox:x:" + id + ":\n",
                            "hosts", "127.0.0.1 localhost sandbox\n")));
        }
        return Stream.of("passwd", "group", "hosts")
                .map(name -> SandboxMount.readOnly(folder("etc").path().resolve(name), "/etc/" + name))
                .toList();
    }

    /** Gives the loopback address one more name in {@link #names}. Call it before any command runs. */
    public void nameLoopback(String name) {
        names();
        folder("etc").write(FileTree.ofText(Map.of("hosts", "127.0.0.1 localhost sandbox " + name + "\n")));
    }

    /** The path by which a command reaches a mount. */
    public String locate(SandboxMount mount) {
        return sandbox.locate(mount);
    }

    /**
     * Runs a command in a fresh sandbox. None of its processes is left when this returns.
     *
     * @throws TrialFault blaming the model if it passes a cap, and the environment if the sandbox does not start
     */
    public MachineSession.Output run(SandboxFolder work, SandboxCommand command) throws InterruptedException {
        return run(work, command, elapsed -> {});
    }

    /** @param timer is told how long the command ran, without its time in the queue */
    public MachineSession.Output run(SandboxFolder work, SandboxCommand command, Consumer<Duration> timer)
            throws InterruptedException {
        CommandLauncher.Place place = place(work, temporary());
        unlock(place);
        return sandbox.run(command, place, seniority, this::diskUsed, timer);
    }

    CommandLauncher.Place place(SandboxFolder work, SandboxFolder temporary) {
        return new CommandLauncher.Place(work.path(), temporary.path(), user);
    }

    /** An earlier command must not be able to keep the next from starting. No command can replace these two folders. */
    static void unlock(CommandLauncher.Place place) {
        try {
            UntrustedTrees.unlock(place.work());
            UntrustedTrees.unlock(place.temporary());
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
    }

    long diskUsed() throws InterruptedException {
        return sandbox.measure(root, exempt);
    }

    long seniority() {
        return seniority;
    }

    /** Runs a shell script, which may be of any length and hold any character. */
    public MachineSession.Output runScript(SandboxFolder work, String script, String input, Duration timeLimit)
            throws InterruptedException {
        return runScript(work, script, Map.of(), input, timeLimit);
    }

    public MachineSession.Output runScript(
            SandboxFolder work, String script, Map<String, String> variables, String input, Duration timeLimit)
            throws InterruptedException {
        return run(work, script(script, variables, names(), null, input, timeLimit));
    }

    /** The command for a shell script. It is good until the next one is made. */
    public SandboxCommand script(
            String script,
            Map<String, String> variables,
            List<SandboxMount> extra,
            @Nullable PortBridge bridge,
            String input,
            Duration timeLimit) {
        SandboxMount file = scriptFile("script", script);
        List<SandboxMount> mounts = new ArrayList<>(SystemFiles.shellData());
        mounts.add(file);
        mounts.addAll(extra);
        return new SandboxCommand(scriptLine(file), variables, mounts, bridge, input, timeLimit);
    }

    SandboxMount scriptFile(String name, String script) {
        SandboxFolder given = folder("script");
        given.write(FileTree.ofText(Map.of(name, script)));
        return SandboxMount.readOnly(given.path().resolve(name), "/run/script");
    }

    List<String> scriptLine(SandboxMount file) {
        // Only Bash has the process substitution whose output can come after the script's end.
        return SHELL.equals(BASH)
                ? List.of(BASH, "-c", AWAIT_OUTPUT, "bash", BASH, locate(file))
                : List.of(SHELL, locate(file));
    }

    /** @throws TrialFault if the command found the machine's disk full, so that no model is paid to read that error */
    void requireDiskNotFull(MachineSession.Output output) {
        DiskSpace disk = new DiskSpace(root);
        if ((output.stdout().contains(NO_SPACE) || output.stderr().contains(NO_SPACE))
                && (disk.isLow() || disk.isLowOnInodes())) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "the disk of the work folders is full");
        }
    }

    /** A folder that cannot be removed keeps its lease, so that a later run tries again. */
    @Override
    public void close() {
        try {
            UntrustedTrees.delete(root);
            if (removed.compareAndSet(false, true)) {
                lease.close();
            }
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", root, TextFiles.explain(e));
        }
    }
}
