package dev.shakedown.runtime.bubblewrap;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Queues one guest's commands, and holds all its processes together to the caps, between commands too. The guest has a
 * share of the machine's memory while a command or a background process runs. A shell that only waits needs none.
 */
final class GuestSupervisor implements AutoCloseable {
    private static final long IDLE_MEMORY = 32L * CommandLimits.MIB;
    private static final MachineSession.Output NOTHING = new MachineSession.Output(-1, "", "");

    private final CommandSupervisor queues;
    private final CommandLimits limits;
    private final GuestNamespaces namespaces;
    private final CommandSupervisor.Disk disk;
    private final long seniority;
    private final Set<ResourcePool.Permit> processors = ConcurrentHashMap.newKeySet();

    /** A cap that was passed, until a command has told of it. */
    private final AtomicReference<@Nullable Failure> overrun = new AtomicReference<>();

    /** Guards the three fields below it. */
    private final ReentrantLock admission = new ReentrantLock();

    private ResourcePool.@Nullable Permit memory;
    private int commands;
    private long lastUsed;

    /** Guards the two fields below it, and is held while processes are killed for a cap. */
    private final ReentrantLock measuring = new ReentrantLock();

    private Duration computed = Duration.ZERO;
    private boolean closed;
    private volatile long due = System.nanoTime();

    GuestSupervisor(CommandSupervisor queues, GuestNamespaces namespaces, CommandSupervisor.Disk disk, long seniority) {
        this.queues = queues;
        this.limits = queues.limits();
        this.namespaces = namespaces;
        this.disk = disk;
        this.seniority = seniority;
    }

    /** As {@link Guest#supervise}. A disk that stays too full gives a fault without output, which ends the trial. */
    MachineSession.Output supervise(Guest.Command command) throws InterruptedException {
        Failure earlier = takeOverrun();
        if (earlier != null) {
            requireRoom();
            throw new TrialFault(
                    earlier.reworded("in the background, " + earlier.reason() + ", and this command did not run"),
                    NOTHING);
        }
        MachineSession.Output output;
        admit(1);
        try {
            ResourcePool.Permit processor = queues.processors().acquire(1, seniority);
            processors.add(processor);
            try {
                output = command.run();
            } finally {
                giveBack(processor);
            }
        } catch (TrialFault fault) {
            requireWithinCaps(requireNonNullElse(fault.output(), NOTHING));
            throw fault;
        } finally {
            leave();
        }
        requireWithinCaps(output);
        return output;
    }

    /** Waits for the guest's share of memory, for a program that starts outside any command. */
    void admit() throws InterruptedException {
        admit(0);
    }

    /** Ends the contestant's processes, and gives back the guest's share of memory. */
    void endProcesses() {
        namespaces.endContestant();
        releaseIfUnusedSince(System.nanoTime());
    }

    boolean isDue() {
        return System.nanoTime() - due >= 0 && namespaces.contestant().isPresent();
    }

    /** Does nothing while an earlier measurement is under way. */
    void measure(ProcessTable table) throws InterruptedException {
        if (!measuring.tryLock()) {
            return;
        }
        try {
            Optional<ProcessNamespace> processes = namespaces.contestant();
            if (processes.isPresent() && !closed) {
                measure(processes.get(), table);
            }
        } finally {
            measuring.unlock();
        }
    }

    @Override
    public void close() {
        measuring.lock();
        try {
            closed = true;
        } finally {
            measuring.unlock();
        }
        namespaces.close();
        admission.lock();
        try {
            release();
        } finally {
            admission.unlock();
        }
    }

    private void measure(ProcessNamespace processes, ProcessTable table) throws InterruptedException {
        ProcessUsage now = ProcessUsage.of(processes.members(table));
        Duration progress = now.processorTime().minus(computed).abs();
        computed = now.processorTime();
        boolean idle =
                !processes.hasBackground(table) && now.memory() < IDLE_MEMORY && releaseIfUnusedSince(table.begun());
        boolean asleep = !now.running() && progress.compareTo(CommandSupervisor.INTERVAL.dividedBy(10)) < 0;
        if (asleep) {
            processors.forEach(this::giveBack);
        }
        due = idle && asleep ? table.begun() + CommandSupervisor.SLEEPER_INTERVAL.toNanos() : table.begun();
        TrialFault passed = null;
        if (now.threads() > limits.processes()) {
            passed = limits.processesPassed();
        } else if (now.memory() > limits.memory()) {
            passed = limits.memoryPassed();
        } else if (!(idle && progress.isZero()) && disk.used() + now.unlinked() > limits.disk()) {
            passed = limits.diskPassed();
        }
        if (passed != null) {
            Failure failure = passed.failure();
            overrun.set(failure.reworded(failure.reason() + ", so all of the sandbox's processes were killed"));
            endProcesses();
        }
    }

    private void requireWithinCaps(MachineSession.Output output) throws InterruptedException {
        Failure passed = takeOverrun();
        if (namespaces.contestant().isEmpty()) {
            releaseIfUnusedSince(System.nanoTime());
        }
        requireRoom();
        if (passed != null) {
            throw new TrialFault(passed, output);
        }
    }

    /** If there is one, it waits until the processes are gone. */
    private @Nullable Failure takeOverrun() throws InterruptedException {
        Failure passed = overrun.getAndSet(null);
        if (passed != null) {
            measuring.lockInterruptibly();
            measuring.unlock();
        }
        return passed;
    }

    private void requireRoom() throws InterruptedException {
        if (disk.used() > limits.disk()) {
            endProcesses();
            throw limits.diskPassed();
        }
    }

    private void admit(int more) throws InterruptedException {
        admission.lockInterruptibly();
        try {
            namespaces.requireOpen();
            if (memory == null) {
                memory = queues.commands().acquire(1, seniority);
            }
            commands += more;
            lastUsed = System.nanoTime();
            due = lastUsed;
        } finally {
            admission.unlock();
        }
    }

    private void leave() {
        admission.lock();
        try {
            commands--;
            lastUsed = System.nanoTime();
            due = lastUsed;
        } finally {
            admission.unlock();
        }
    }

    /** @return whether the guest is known to be without its share now */
    private boolean releaseIfUnusedSince(long time) {
        if (!admission.tryLock()) {
            return false;
        }
        try {
            if (commands == 0 && time - lastUsed >= 0) {
                release();
            }
            return memory == null;
        } finally {
            admission.unlock();
        }
    }

    private void release() {
        if (memory != null) {
            memory.close();
            memory = null;
        }
    }

    private void giveBack(ResourcePool.Permit processor) {
        if (processors.remove(processor)) {
            processor.close();
        }
    }
}
