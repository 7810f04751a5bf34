package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One service of a trial's containers. Closing it removes them all. */
public final class ContainerGuest implements Guest {
    private static final Pattern ROOT = Pattern.compile("((root|0)(:(root|0))?)?");
    private static final Pattern OWNER = Pattern.compile("(\\d{1,10})\n(\\d{1,10})\n");

    /** Podman may drop the output of a program that ends with input unread. */
    private static final String DRAIN_INPUT = "\"$@\"; code=$?; cat >/dev/null 2>&1; exit $code";

    private final ContainerGroup group;
    private final RunningContainer container;
    private final ContainerFiles files;
    private final String user;
    private final String folder;
    private final AtomicLong programsStarted = new AtomicLong();

    /** @param user empty for root */
    ContainerGuest(ContainerGroup group, RunningContainer container, String user, String folder) {
        this.group = group;
        this.container = container;
        this.files = new ContainerFiles(container);
        this.user = user;
        this.folder = folder;
    }

    /** Another service of the Compose file. */
    public Optional<ContainerGuest> service(String name) {
        return group.service(name);
    }

    /** Closes or opens the way out for all services. It opens only where the task asked for a network. */
    public void setNetwork(boolean open) throws InterruptedException {
        group.setNetwork(open);
    }

    @Override
    public String workFolder() {
        return folder;
    }

    @Override
    public boolean hasUsers() {
        return true;
    }

    @Override
    public GuestProcess spawn(
            List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        programsStarted.incrementAndGet();
        return container.spawn(arguments, context, stdout, stderr);
    }

    @Override
    public MachineSession.Output run(List<String> arguments, CommandContext context, byte[] input, Duration limit)
            throws InterruptedException {
        List<String> line =
                new ArrayList<>(input.length == 0 ? List.of() : List.of("/bin/sh", "-c", DRAIN_INPUT, "sh"));
        line.addAll(arguments);
        return Guest.super.run(line, context, input, limit);
    }

    @Override
    public void copyIn(String target, FileTree tree) throws InterruptedException {
        if (tree.isEmpty()) {
            return;
        }
        String path = absolute(target);
        FileTree placed = path.equals("/") ? tree : FileTree.EMPTY.withFolder(path.substring(1), tree);
        try {
            if (ROOT.matcher(user).matches()) {
                files.write("/", placed, 0, 0);
                return;
            }
            Matcher owner = OWNER.matcher(makeFolders(placed));
            if (!owner.matches()) {
                throw new TrialFault(FailureCause.BROKEN_FIXTURE, "the program id does not work for the user " + user);
            }
            files.write("/", placed, Long.parseLong(owner.group(1)), Long.parseLong(owner.group(2)));
        } catch (DockerRefusal refusal) {
            throw container.blame(refusal);
        }
    }

    /** The engine would make them as root. Returns the numbers of the user and the group. */
    private String makeFolders(FileTree placed) throws InterruptedException {
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", "mkdir -p \"$@\"; id -u; id -g", "sh"));
        placed.entries().keySet().stream()
                .map(name -> "/" + name.substring(0, name.lastIndexOf('/') + 1))
                .distinct()
                .forEach(line::add);
        return run(line, CommandContext.DEFAULT.in("/"), new byte[0], DockerApi.PATIENCE)
                .stdout();
    }

    @Override
    public FileTree copyOut(String source) throws InterruptedException {
        return files.readFolder(absolute(source));
    }

    @Override
    public Optional<byte[]> read(String file) throws InterruptedException {
        return files.read(absolute(file));
    }

    @Override
    public void bridge(int port, Path socket) throws InterruptedException {
        group.bridge(container, port, socket);
    }

    @Override
    public GuestProcess spawnSocat(List<String> arguments, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        return group.socatBeside(container)
                .spawn(
                        Stream.concat(Stream.of("socat"), arguments.stream()).toList(),
                        CommandContext.DEFAULT,
                        stdout,
                        stderr);
    }

    @Override
    public Checker openChecker(CheckerFiles checkerFiles) throws InterruptedException {
        return group.checker(container, checkerFiles);
    }

    RunningContainer container() {
        return container;
    }

    long programsStarted() {
        return programsStarted.get();
    }

    @Override
    public void close() {
        group.close();
    }

    private String absolute(String path) {
        return Path.of(folder).resolve(path).normalize().toString();
    }
}
