package dev.shakedown.runtime.bubblewrap;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One guest's namespaces, each made when it is first needed: a network, the contestant's processes, and the services
 * that share only the network with those.
 */
final class GuestNamespaces implements AutoCloseable {
    private final GuestLauncher launcher;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable NamespaceHolder network;
    private volatile @Nullable ProcessNamespace contestant;
    private @Nullable ProcessNamespace services;
    private volatile boolean closed;

    GuestNamespaces(GuestLauncher launcher) {
        this.launcher = launcher;
    }

    ProcessNamespace open(boolean forServices, CommandLauncher.Place place) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            requireOpen();
            if (network == null) {
                network = NamespaceHolder.start(launcher.detached(launcher.holdNetwork()));
            }
            ProcessNamespace known = forServices ? services : contestant;
            ProcessNamespace opened = known == null ? new ProcessNamespace(launcher, network, place) : known;
            if (forServices) {
                services = opened;
            } else {
                contestant = opened;
            }
            return opened;
        } finally {
            lock.unlock();
        }
    }

    Path network() {
        lock.lock();
        try {
            requireOpen();
            return Path.of("/proc/" + requireNonNull(network).holder().pid() + "/ns/net");
        } finally {
            lock.unlock();
        }
    }

    Optional<ProcessNamespace> contestant() {
        return Optional.ofNullable(contestant);
    }

    /** Does something only if none of the contestant's processes can run meanwhile, and says whether it did. */
    boolean whileEmpty(Runnable work) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            requireOpen();
            if (contestant == null) {
                work.run();
            }
            return contestant == null;
        } finally {
            lock.unlock();
        }
    }

    /** Kills all of the contestant's processes at one stroke, however fast they multiply. Later ones start afresh. */
    void endContestant() {
        lock.lock();
        try {
            contestant().ifPresent(ProcessNamespace::close);
            contestant = null;
        } finally {
            lock.unlock();
        }
    }

    void requireOpen() {
        if (closed) {
            throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "the sandbox is closed");
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            endContestant();
            Optional.ofNullable(services).ifPresent(ProcessNamespace::close);
            Optional.ofNullable(network).ifPresent(NamespaceHolder::close);
        } finally {
            lock.unlock();
        }
    }
}
