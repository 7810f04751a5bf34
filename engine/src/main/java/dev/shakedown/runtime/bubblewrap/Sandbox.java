package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.programs.ProgramSearch;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one place where model-written code runs. It is shared by all trials, and does nothing until it is needed. */
public final class Sandbox {
    private static final Duration PROBE_TIME = Duration.ofMinutes(1);

    private final HostMachine host;
    private final boolean unsafe;
    private final CommandLimits limits;
    private final int processors;
    private final Set<Path> secrets = ConcurrentHashMap.newKeySet();
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable CommandSupervisor supervisor;
    private @Nullable CommandLauncher launcher;
    private @Nullable SandboxUserIds users;
    private volatile boolean guestsWork;

    /** @param unsafe run commands straight on the host */
    public Sandbox(HostMachine host, boolean unsafe) {
        // One more than the cores, so that none idles between two commands.
        this(host, unsafe, CommandLimits.DEFAULT, Runtime.getRuntime().availableProcessors() + 1);
    }

    /** For a few commands on a user's own files, which may be large, and not for the thousands of a sweep. */
    public static Sandbox roomy(HostMachine host) {
        return new Sandbox(
                host, false, CommandLimits.ROOMY, 4 * Runtime.getRuntime().availableProcessors());
    }

    public Sandbox(HostMachine host, boolean unsafe, CommandLimits limits, int processors) {
        this.host = host;
        this.unsafe = unsafe;
        this.limits = limits;
        this.processors = processors;
    }

    /** Why there is no working sandbox, and how to fix that. Empty if there is one, or if it was turned off. */
    public Optional<String> problem() {
        return problem(false);
    }

    /** @param lasting whether it must also be able to last for a trial */
    public Optional<String> problem(boolean lasting) {
        try {
            launcher();
            return lasting ? guestProblem() : Optional.empty();
        } catch (UserError e) {
            return Optional.ofNullable(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("the test of the sandbox was interrupted");
        }
    }

    /** @throws UserError if there is no working sandbox */
    public void require() throws InterruptedException {
        try {
            launcher();
        } catch (UserError e) {
            throw new UserError(
                    "There is no working sandbox: " + e.getMessage()
                            + "\nTo run model-written code on this machine with no protection, pass --unsafe-no-sandbox.",
                    e);
        }
    }

    /** @throws UserError if there is no working sandbox, or none that lasts */
    public void requireGuests() throws InterruptedException {
        require();
        Optional<String> problem = guestProblem();
        if (problem.isPresent()) {
            throw new UserError("There is no working sandbox: " + problem.get());
        }
    }

    /** Why a sandbox that works for one command cannot be made to last. It is tried until it has once worked. */
    private Optional<String> guestProblem() throws InterruptedException {
        if (!guestsWork && !unsafe) {
            try {
                GuestProbe.run(launcher().forGuests(), host.isRoot());
                guestsWork = true;
            } catch (TrialFault fault) {
                return Optional.of(fault.failure().reason() + "\n" + SandboxAdvice.forGuests());
            }
        }
        return Optional.empty();
    }

    /**
     * Keeps a suite or a key out of sight even if it lies among the system's programs and libraries. The working
     * folder, the home folders and the engine's own installation are always hidden.
     */
    public void hide(Path path) {
        try {
            secrets.add(path.toRealPath());
        } catch (IOException ignored) {
            // What is not there cannot be seen.
        }
    }

    public Map<String, ResourceReaper> reapers() {
        return Map.of(ScratchFolder.KIND, ScratchFolder::reap);
    }

    /** The queues that commands wait in, for metrics. */
    public List<ResourcePool> pools() {
        return supervisor().pools();
    }

    /** Makes a trial's scratch folder. */
    public ScratchFolder open(Trial trial) throws InterruptedException {
        try {
            require();
        } catch (UserError e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, String.valueOf(e.getMessage()));
        }
        OptionalInt user = users == null ? OptionalInt.empty() : OptionalInt.of(users.next());
        return ScratchFolder.create(this, trial, scratchParent(), user);
    }

    /** Starts a sandbox that lasts until it is closed, in a scratch folder of its own. */
    public SandboxGuest start(Trial trial, ProgramFiles programs) throws InterruptedException {
        ScratchFolder scratch = open(trial);
        try {
            return startIn(scratch, programs);
        } catch (RuntimeException | InterruptedException e) {
            scratch.close();
            throw e;
        }
    }

    /** The same in a scratch folder that it takes over. */
    public SandboxGuest startIn(ScratchFolder scratch, ProgramFiles programs) throws InterruptedException {
        return SandboxGuest.in(scratch, launcher().forGuests(), supervisor(), programs);
    }

    /** The user's programs of these names, for {@link #start}. */
    public ProgramSearch.Result find(List<String> programs) throws InterruptedException {
        return unsafe
                ? new ProgramSearch.Result(
                        ProgramFiles.NONE,
                        programs.stream()
                                .filter(name -> !offers(name))
                                .map(name -> name + ", which is not on PATH")
                                .toList())
                : new ProgramSearch(host, BubblewrapLauncher.PATH, SystemFiles::holds).find(programs);
    }

    /**
     * Until the result is closed, the calling thread's single commands use the share of memory that a lasting sandbox
     * holds while it waits for them. If they queued for their own, sandboxes that hold every share would wait for ever.
     */
    public static ResourcePool.Permit withinHeldShare() {
        CommandSupervisor.SHARE_HELD.set(true);
        return CommandSupervisor.SHARE_HELD::remove;
    }

    /** Whether commands run straight on the host. */
    public boolean isOff() {
        return unsafe;
    }

    /** Where scratch folders are made. */
    public Path scratchParent() {
        return host.workingFolder()
                .resolve(host.variable("TMPDIR").orElse(System.getProperty("java.io.tmpdir")))
                .toAbsolutePath()
                .normalize();
    }

    /** Runs a program that needs no files, to see whether it works in the sandbox. */
    public MachineSession.Output probe(SandboxCommand command) throws InterruptedException {
        return supervisor().run(launcher(), command, null, Long.MIN_VALUE, () -> 0, elapsed -> {});
    }

    /** Whether a command can start the program by its name. */
    public boolean offers(String program) {
        return unsafe ? host.program(program).isPresent() : SystemFiles.hasProgram(program);
    }

    /** The path by which a command reaches a mount. */
    public String locate(SandboxMount mount) {
        return unsafe ? mount.source().toString() : mount.target();
    }

    MachineSession.Output run(
            SandboxCommand command,
            CommandLauncher.Place place,
            long seniority,
            CommandSupervisor.Disk disk,
            Consumer<Duration> timer)
            throws InterruptedException {
        return supervisor().run(launcher(), command, place, seniority, disk, timer);
    }

    /** @param exempt the bytes in the scratch folder that do not count towards its cap */
    long measure(Path scratch, long exempt) throws InterruptedException {
        try {
            UntrustedTrees.Size size = UntrustedTrees.measure(scratch, limits.disk() + exempt);
            return (size.locked() ? Math.max(size.bytes(), launcher().measureLocked(scratch)) : size.bytes()) - exempt;
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
    }

    private CommandSupervisor supervisor() {
        lock.lock();
        try {
            if (supervisor == null) {
                supervisor = new CommandSupervisor(limits, processors);
            }
            return supervisor;
        } finally {
            lock.unlock();
        }
    }

    private CommandLauncher launcher() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (launcher == null) {
                launcher = unsafe ? new UnconfinedLauncher(host) : findBubblewrap();
            }
            return launcher;
        } finally {
            lock.unlock();
        }
    }

    private BubblewrapLauncher findBubblewrap() throws InterruptedException {
        Path program = host.program("bwrap").orElseThrow(() -> new UserError(SandboxAdvice.missing()));
        boolean root = host.isRoot();
        users = root ? new SandboxUserIds() : null;
        Stream.of(host.workingFolder(), host.home(), host.userHome()).forEach(this::hide);
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            // An installed engine is lib/shakedown.jar, with its suites beside lib.
            hide(Path.of(entry).toAbsolutePath().resolve("../..").normalize());
        }
        String failure = "";
        for (Set<BubblewrapLauncher.Extra> extras : BubblewrapLauncher.Extra.CHOICES) {
            try {
                BubblewrapLauncher candidate = new BubblewrapLauncher(
                        program, writeFilter(), new SystemFiles(), secrets, limits, root, extras);
                SandboxCommand nothing = new SandboxCommand(List.of("true"), Map.of(), List.of(), null, "", PROBE_TIME);
                supervisor().run(candidate, nothing, null, Long.MIN_VALUE, () -> 0, elapsed -> {});
                return candidate;
            } catch (TrialFault e) {
                failure = e.failure().reason();
            } catch (IOException e) {
                throw new UserError(
                        "cannot write to " + host.home() + ": " + TextFiles.explain(e)
                                + ". Set SHAKEDOWN_HOME to a folder of your own.",
                        e);
            }
        }
        throw new UserError(failure + "\n" + SandboxAdvice.forFailure(Path.of("/"), program, root));
    }

    private Path writeFilter() throws IOException {
        byte[] filter = SyscallFilter.compile(System.getProperty("os.arch"));
        Path folder = host.home().resolve("sandbox");
        Path file = folder.resolve(Hashes.hex(filter).substring(0, 16) + ".bpf");
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), filter)) {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "filter", ".tmp");
            Files.move(Files.write(draft, filter), file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }
}
