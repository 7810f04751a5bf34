package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Processes that see each other, and end together. */
final class ProcessNamespace implements AutoCloseable {
    private static final Duration START_TIME = Duration.ofSeconds(30);
    private static final int TRIES = 3;

    /** The holder is its launcher's child, and takes over every process whose parent has ended. */
    private static final int ORPHAN_DEPTH = 2;

    private final GuestLauncher launcher;
    private final NamespaceHolder network;
    private final NamespaceHolder processes;
    private final List<JoinedProcess> joined = new CopyOnWriteArrayList<>();

    ProcessNamespace(GuestLauncher launcher, NamespaceHolder network, CommandLauncher.Place place)
            throws InterruptedException {
        this.launcher = launcher;
        this.network = network;
        requireAlive(network);
        this.processes = NamespaceHolder.start(
                launcher.detached(launcher.holdProcesses(network.holder().pid(), place)));
    }

    /**
     * Starts a program, which waits to be released. While it starts, it can be killed by the processes that it joins.
     * So a start is tried again, and its failure is the model's if such processes run.
     */
    JoinedProcess join(GuestLauncher.View view, List<String> arguments) throws InterruptedException {
        joined.removeIf(process -> !process.relay().isAlive());
        List<String> line =
                launcher.join(network.holder().pid(), processes.holder().pid(), view, JoinedProcess.held(arguments));
        for (int attempt = 1; ; attempt++) {
            JoinedProcess process;
            try {
                process = JoinedProcess.start(launcher, line);
            } catch (IOException e) {
                throw CommandSupervisor.notStarted(String.valueOf(e.getMessage()));
            }
            joined.add(process);
            boolean started = process.startsWithin(START_TIME);
            // Had a holder ended, its id might by now be that of a process in other namespaces.
            requireAlive(network);
            requireAlive(processes);
            if (started) {
                return process;
            }
            process.finish(Duration.ZERO);
            if (attempt == TRIES) {
                throw hasBackground(ProcessTable.read())
                        ? new TrialFault(
                                FailureCause.RESOURCE_LIMIT,
                                "the processes in the sandbox kept a command from starting")
                        : CommandSupervisor.notStarted(process.complaints());
            }
        }
    }

    List<ProcessHandle> members(ProcessTable table) {
        return below(table, JoinedProcess.PROGRAM_DEPTH);
    }

    /** Whether there is more than lasting shells that wait for a command. Each of those is a program and its child. */
    boolean hasBackground(ProcessTable table) {
        return !below(table, JoinedProcess.PROGRAM_DEPTH + 2).isEmpty();
    }

    /** Returns when every process is gone, on an interrupted thread too. */
    @Override
    public void close() {
        processes.close();
        joined.forEach(process -> process.finish(START_TIME));
    }

    private List<ProcessHandle> below(ProcessTable table, int depth) {
        List<ProcessHandle> found =
                new ArrayList<>(table.below(processes.launcher().toHandle(), ORPHAN_DEPTH));
        joined.forEach(process -> found.addAll(table.below(process.relay(), depth)));
        return found;
    }

    private static void requireAlive(NamespaceHolder holder) {
        if (!holder.holder().isAlive()) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "the sandbox was ended from outside");
        }
    }
}
