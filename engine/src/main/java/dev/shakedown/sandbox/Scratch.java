package dev.shakedown.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.core.Trial;
import dev.shakedown.input.TextFiles;
import dev.shakedown.support.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One trial's files on the host. A command sees only the folder that it runs in, /tmp, and what it mounts. */
public final class Scratch implements AutoCloseable {
    static final String KIND = "scratch";

    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
    private static final Pattern NAME = Pattern.compile("shakedown-[0-9a-f]{16}");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int LONGEST_SOCKET_PATH = 107;
    private static final String BASH = "/bin/bash";
    private static final String SHELL = Files.isExecutable(Path.of(BASH)) ? BASH : "/bin/sh";
    private static final String AWAIT_OUTPUT = Resources.text(Scratch.class, "await-output.txt");

    private final Sandbox sandbox;
    private final Path root;
    private final OptionalInt user;
    private final long seniority;
    private final Trial.Lease lease;
    private final Map<String, Folder> folders = new HashMap<>();
    private long excused;

    private Scratch(Sandbox sandbox, Path root, OptionalInt user, long seniority, Trial.Lease lease) {
        this.sandbox = sandbox;
        this.root = root;
        this.user = user;
        this.seniority = seniority;
        this.lease = lease;
    }

    static Scratch create(Sandbox sandbox, Trial trial, Path parent, OptionalInt user) throws InterruptedException {
        Path root = parent.resolve("shakedown-" + HexFormat.of().toHexDigits(RANDOM.nextLong()));
        Trial.Lease lease = trial.lease(KIND, root.toString());
        try {
            Files.createDirectory(
                    root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            lease.close();
            throw new Fault(
                    Cause.SETUP_FAILED, "cannot make a scratch folder in " + parent + ": " + TextFiles.explain(e));
        }
        return new Scratch(sandbox, root, user, trial.seniority(), lease);
    }

    static void reap(String handle) throws IOException {
        Path folder = Path.of(handle);
        if (!folder.isAbsolute()
                || !NAME.matcher(String.valueOf(folder.getFileName())).matches()) {
            throw new IOException(handle + " is not a scratch folder");
        }
        Trees.delete(folder);
    }

    /** The folder of that name, made on first use. */
    public Folder folder(String name) {
        return folders.computeIfAbsent(name, unused -> {
            try {
                return new Folder(root.resolve(name), user);
            } catch (IOException e) {
                throw Folder.lost(e);
            }
        });
    }

    /** What commands see as /tmp, and have as their home. */
    public Folder temporary() {
        return folder("tmp");
    }

    /** Keeps what the folder holds now from counting towards the cap on disk. */
    public void excuseContents() throws IOException {
        excused = Trees.measure(root, Long.MAX_VALUE / 4).bytes();
    }

    /** A gateway for this trial. The caller serves its socket before it runs a command with it. */
    public Gateway gateway(int port) {
        Path socket = root.resolve(port + ".sock");
        if (socket.toString().getBytes(UTF_8).length > LONGEST_SOCKET_PATH) {
            throw new Fault(Cause.SETUP_FAILED, socket + " is too long for a socket; set TMPDIR to a shorter path");
        }
        return new Gateway(port, socket);
    }

    /** Files that give the command's user and {@code localhost} a name. A command that needs them mounts them. */
    public List<Mount> names() {
        if (!folders.containsKey("etc")) {
            long id = user.isPresent() ? user.getAsInt() : new UnixSystem().getUid();
            folder("etc")
                    .write(FileTree.ofText(Map.of(
                            "passwd", "sandbox:x:" + id + ":" + id + ":sandbox:/tmp:" + SHELL + "\n",
                            "group", "sandbox:x:" + id + ":\n",
                            "hosts", "127.0.0.1 localhost sandbox\n")));
        }
        return Stream.of("passwd", "group", "hosts")
                .map(name -> Mount.readOnly(folder("etc").path().resolve(name), "/etc/" + name))
                .toList();
    }

    /** The path by which a command reaches a mount. */
    public String locate(Mount mount) {
        return sandbox.locate(mount);
    }

    /**
     * Runs a command in a fresh sandbox. None of its processes is left when this returns.
     *
     * @throws Fault blaming the model if it passes a cap, and the environment if the sandbox does not start
     */
    public Machine.Output run(Folder work, Command command) throws InterruptedException {
        return run(work, command, elapsed -> {});
    }

    /** @param timer is told how long the command ran, without its time in the queue */
    public Machine.Output run(Folder work, Command command, Consumer<Duration> timer) throws InterruptedException {
        Launcher.Place place = new Launcher.Place(work.path(), temporary().path(), user);
        try {
            // An earlier command must not be able to keep this one from starting.
            Trees.unlock(place.work());
            Trees.unlock(place.temporary());
        } catch (IOException e) {
            throw Folder.lost(e);
        }
        return sandbox.run(command, place, seniority, root, excused, timer);
    }

    /** Runs a shell script, which may be of any length and hold any character. */
    public Machine.Output runScript(Folder work, String script, String input, Duration timeLimit)
            throws InterruptedException {
        return runScript(work, script, Map.of(), input, timeLimit);
    }

    Machine.Output runScript(
            Folder work, String script, Map<String, String> variables, String input, Duration timeLimit)
            throws InterruptedException {
        return run(work, script(script, variables, names(), null, input, timeLimit));
    }

    /** The command for a shell script. It is good until the next one is made. */
    public Command script(
            String script,
            Map<String, String> variables,
            List<Mount> extra,
            @Nullable Gateway gateway,
            String input,
            Duration timeLimit) {
        Folder given = folder("script");
        given.write(FileTree.ofText(Map.of("script", script)));
        Mount file = Mount.readOnly(given.path().resolve("script"), "/run/script");
        List<Mount> mounts = new ArrayList<>(SystemFiles.shellData());
        mounts.add(file);
        mounts.addAll(extra);
        // Only Bash has the process substitution whose output can come after the script's end.
        List<String> line = SHELL.equals(BASH)
                ? List.of(BASH, "-c", AWAIT_OUTPUT, "bash", BASH, locate(file))
                : List.of(SHELL, locate(file));
        return new Command(line, variables, mounts, gateway, input, timeLimit);
    }

    /** A folder that cannot be removed keeps its lease, so that a later run tries again. */
    @Override
    public void close() {
        try {
            Trees.delete(root);
            lease.close();
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", root, TextFiles.explain(e));
        }
    }
}
