package dev.shakedown.runtime.incus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The inside of one of a trial's instances. What the daemon refuses is blamed on the model, which may have stopped or
 * broken the instance. Closing it removes the trial's whole project.
 */
public record InstanceGuest(ProjectLease lease, IncusInstance instance, String workFolder) implements Guest {
    /** The kernel takes at most 128 KiB in one variable. */
    public static final int LONGEST_SCRIPT = 100_000;

    private static final String AWAIT_BOOT = JarResources.text(InstanceGuest.class, "await-boot.sh");
    private static final Duration BOOT_LIMIT = Duration.ofMinutes(2);

    /** With the root folder as its working folder. */
    public InstanceGuest(ProjectLease lease, String name) {
        this(lease, lease.project().instance(name), "/");
    }

    @Override
    public boolean hasUsers() {
        return true;
    }

    @Override
    public GuestProcess spawn(
            List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        Map<String, String> variables = new HashMap<>(Map.of("DEBIAN_FRONTEND", "noninteractive"));
        Map<String, Object> request = new HashMap<>(Map.of(
                "command",
                arguments,
                "environment",
                variables,
                "cwd",
                requireNonNullElse(context.folder(), workFolder)));
        String user = requireNonNullElse(context.user(), "0");
        if (!user.equals("0") && !user.equals("root")) {
            String[] account = account(user);
            request.put("user", Long.valueOf(account[2]));
            request.put("group", Long.valueOf(account[3]));
            variables.putAll(Map.of("USER", account[0], "HOME", account[5]));
        }
        variables.putAll(context.variables());
        String what = "cannot run a command";
        return orModelsFault(
                what,
                () -> InstanceProcess.start(instance, request, stdout, stderr, work -> orModelsFault(what, work)));
    }

    @Override
    public void copyIn(String folder, FileTree files) throws InterruptedException {
        orModelsFault("cannot be written to", () -> {
            instance.files().write(absolute(folder), files);
            return true;
        });
    }

    @Override
    public FileTree copyOut(String folder) throws InterruptedException {
        return orModelsFault("cannot be read", () -> instance.files().readFolder(absolute(folder)));
    }

    @Override
    public Optional<byte[]> read(String file) throws InterruptedException {
        return orModelsFault("cannot be read", () -> instance.files().read(absolute(file)));
    }

    @Override
    public void bridge(int port, Path socket) throws InterruptedException {
        if (!isOnThisMachine()) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED, "an instance on a remote Incus host cannot reach a port of this machine");
        }
        lease.attempt(
                () -> {
                    lease.project().allowDevices("proxy");
                    instance.addDevice(
                            "port-" + port,
                            Map.of(
                                    "type",
                                    "proxy",
                                    "bind",
                                    lease.server().isLxd() ? "container" : "instance",
                                    "listen",
                                    "tcp:127.0.0.1:" + port,
                                    "connect",
                                    "unix:" + socket));
                    return true;
                },
                reason -> new TrialFault(FailureCause.SETUP_FAILED, "port " + port + " was not bridged: " + reason));
    }

    public boolean isOnThisMachine() {
        return lease.server().settings().endpoint() instanceof IncusEndpoint.UnixSocket;
    }

    /** Shows folders of this machine, which must be the Incus host, from now on. */
    public void mount(List<HostMount> mounts) throws InterruptedException {
        for (HostMount mount : mounts) {
            lease.project().allowDevices("disk");
            instance.addDevice(
                    "mount-" + mounts.indexOf(mount),
                    Map.of(
                            "type",
                            "disk",
                            "source",
                            mount.source().toString(),
                            "path",
                            mount.target(),
                            "readonly",
                            "true"));
        }
    }

    @Override
    public InstanceChecker openChecker(CheckerFiles files) throws InterruptedException {
        return InstanceChecker.copyOf(this, files);
    }

    /** Whether its services have all started, or failed to, in time. */
    public boolean awaitBoot() throws InterruptedException {
        long deadline = System.nanoTime() + BOOT_LIMIT.toNanos();
        while (true) {
            try {
                runScript(AWAIT_BOOT, CommandContext.administrator(this), new byte[0], BOOT_LIMIT);
                return true;
            } catch (TrialFault fault) {
                if (fault.output() != null) {
                    return false;
                }
                if (fault.failure().blame() != Blame.MODEL) {
                    throw fault;
                }
                // A virtual machine takes commands only once its agent is up.
                InstanceState state = instance.state();
                if (!state.vm() || !state.running() || System.nanoTime() - deadline > 0) {
                    throw new IncusRefusal(0, fault.failure().reason());
                }
                Thread.sleep(500);
            }
        }
    }

    @Override
    public void close() {
        lease.close();
    }

    /** @param what completes a sentence that starts with the instance's name */
    public <T> T orModelsFault(String what, ProjectLease.Work<T> work) throws InterruptedException {
        return lease.attempt(
                work,
                reason -> new TrialFault(FailureCause.WRONG_RESULT, instance.name() + " " + what + ": " + reason));
    }

    /** The fields of a user's line in /etc/passwd. */
    private String[] account(String user) throws InterruptedException {
        return new String(read("/etc/passwd").orElse(new byte[0]), UTF_8)
                .lines()
                .filter(line -> line.matches("[^:]*:[^:]*:\\d{1,10}:\\d{1,10}:[^:]*:[^:]*:.*"))
                .map(line -> line.split(":", -1))
                .filter(fields -> fields[0].equals(user) || fields[2].equals(user))
                .findFirst()
                .orElseThrow(() ->
                        new TrialFault(FailureCause.BROKEN_FIXTURE, instance.name() + " has no user '" + user + "'"));
    }

    private String absolute(String path) {
        return (path.startsWith("/") ? path : workFolder + "/" + path)
                .replaceAll("/+", "/")
                .replaceFirst("(?<=.)/$", "");
    }
}
