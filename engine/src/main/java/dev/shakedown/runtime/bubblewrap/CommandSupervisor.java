package dev.shakedown.runtime.bubblewrap;

import com.sun.management.OperatingSystemMXBean;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HeapUsage;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Queues commands, and holds each to its caps while it runs. */
final class CommandSupervisor {
    /** Most commands end sooner, and are never measured while they run. */
    static final Duration INTERVAL = Duration.ofMillis(250);

    static final Duration SLEEPER_INTERVAL = Duration.ofSeconds(1);

    /** What the shell and Go say when the kernel's limit stopped them before the next measurement. */
    private static final Pattern NO_MEMORY =
            Pattern.compile("^fatal error: .*(out of memory|cannot allocate memory)", Pattern.MULTILINE);

    private static final Pattern NO_PROCESSES =
            Pattern.compile(": Cannot fork\\n\\z|^runtime: failed to create new OS thread", Pattern.MULTILINE);

    /** See {@link Sandbox#withinHeldShare}. */
    static final ThreadLocal<Boolean> SHARE_HELD = ThreadLocal.withInitial(() -> false);

    private final CommandLimits limits;
    private final ResourcePool commands;
    private final ResourcePool processors;
    private final GuestMonitor monitor;

    /** Measures a command's files, in bytes. */
    @FunctionalInterface
    interface Disk {
        long used() throws InterruptedException;
    }

    /** @param processors how many commands may compute at once; those that sleep are bounded by memory alone */
    CommandSupervisor(CommandLimits limits, int processors) {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        this.limits = limits;
        this.commands = new ResourcePool("sandbox", commandsThatFit(limits, memory, HeapUsage.size()));
        this.processors = new ResourcePool("sandbox-processors", processors);
        this.monitor = new GuestMonitor(commands);
    }

    /** Each may reach its cap at once, beside a full heap. One may always run. */
    static long commandsThatFit(CommandLimits limits, long machineMemory, long heap) {
        return Math.max(1, (machineMemory - heap) / limits.memory());
    }

    CommandLimits limits() {
        return limits;
    }

    ResourcePool commands() {
        return commands;
    }

    ResourcePool processors() {
        return processors;
    }

    GuestMonitor monitor() {
        return monitor;
    }

    List<ResourcePool> pools() {
        return List.of(commands, processors);
    }

    /** @param timer is told how long the command ran, without its time in the queue, unless it passed a cap meanwhile */
    MachineSession.Output run(
            CommandLauncher launcher,
            SandboxCommand command,
            CommandLauncher.@Nullable Place place,
            long seniority,
            Disk disk,
            Consumer<Duration> timer)
            throws InterruptedException {
        MachineSession.Output output;
        try (ResourcePool.Permit slot = SHARE_HELD.get() ? () -> {} : commands.acquire(1, seniority);
                Processor processor = new Processor(processors.acquire(1, seniority));
                SandboxProcess child =
                        SandboxProcess.start(launcher.prepare(command, place), command.input(), limits.output())) {
            long start = System.nanoTime();
            try {
                watch(child, command.timeLimit(), processor, disk);
            } catch (TrialFault stopped) {
                throw new TrialFault(stopped.failure(), child.stop());
            }
            timer.accept(Duration.ofNanos(System.nanoTime() - start));
            output = child.output();
            if (!child.started()) {
                throw notStarted(output.stderr().strip());
            }
            require(!child.flooded(), limits::outputPassed, output);
        } catch (IOException e) {
            throw notStarted(String.valueOf(e.getMessage()));
        }
        require(disk.used() <= limits.disk(), limits::diskPassed, output);
        if (output.exitCode() != 0) {
            require(!NO_MEMORY.matcher(output.stderr()).find(), limits::memoryPassed, output);
            require(!NO_PROCESSES.matcher(output.stderr()).find(), limits::processesPassed, output);
        }
        return output;
    }

    private void watch(SandboxProcess child, Duration timeLimit, Processor processor, Disk disk)
            throws InterruptedException {
        long launched = System.nanoTime();
        while (!child.endsWithin(INTERVAL) && !child.started()) {
            require(System.nanoTime() - launched < TimeUnit.MINUTES.toNanos(1), () -> notStarted("it hung"));
        }
        long started = System.nanoTime() - INTERVAL.toNanos();
        Duration computed = Duration.ZERO;
        for (Duration wait = Duration.ZERO; !child.endsWithin(wait); ) {
            require(!child.flooded(), limits::outputPassed);
            ProcessUsage now = child.usage();
            require(now.threads() <= limits.processes(), limits::processesPassed);
            require(now.memory() <= limits.memory(), limits::memoryPassed);
            require(disk.used() + now.unlinked() <= limits.disk(), limits::diskPassed);
            if (Duration.ofNanos(System.nanoTime() - started).compareTo(timeLimit) > 0) {
                String limit = BigDecimal.valueOf(timeLimit.toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString();
                throw new TrialFault(FailureCause.TIMEOUT, "a command was still running after " + limit + " s");
            }
            if (!now.running() && now.processorTime().minus(computed).compareTo(INTERVAL.dividedBy(10)) < 0) {
                processor.close();
                wait = SLEEPER_INTERVAL;
            } else {
                wait = INTERVAL;
            }
            computed = now.processorTime();
        }
    }

    private static void require(boolean condition, Supplier<TrialFault> otherwise) {
        if (!condition) {
            throw otherwise.get();
        }
    }

    private static void require(boolean condition, Supplier<TrialFault> otherwise, MachineSession.Output output) {
        require(condition, () -> new TrialFault(otherwise.get().failure(), output));
    }

    static TrialFault notStarted(String reason) {
        return new TrialFault(FailureCause.SETUP_FAILED, "the sandbox did not start: " + Texts.abridge(reason, 500));
    }

    /** A permit that a sleeping command gives back early. */
    private static final class Processor implements AutoCloseable {
        private ResourcePool.@Nullable Permit permit;

        Processor(ResourcePool.Permit permit) {
            this.permit = permit;
        }

        @Override
        public void close() {
            if (permit != null) {
                permit.close();
                permit = null;
            }
        }
    }
}
