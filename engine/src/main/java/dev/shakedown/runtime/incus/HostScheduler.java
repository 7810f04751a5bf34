package dev.shakedown.runtime.incus;

import dev.shakedown.spi.ResourcePool;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** The hosts that answered, and the trials that each is running. */
public final class HostScheduler {
    /** How long a host that failed is the last choice. */
    private static final Duration LAST_CHOICE_TIME = Duration.ofMinutes(1);

    private final List<HostLoad> loads;
    private final ResourcePool capacity;
    private final ReentrantLock lock = new ReentrantLock();

    private static final class HostLoad {
        final IncusServer server;
        final ResourcePool places;
        int assigned;
        long lastChoiceUntil = System.nanoTime();

        HostLoad(IncusServer server) {
            this.server = server;
            places = new ResourcePool(
                    "trials on " + server.name(), server.settings().capacity());
        }

        boolean failedRecently() {
            return lastChoiceUntil - System.nanoTime() > 0;
        }

        double loadWithOneMore() {
            return (assigned + 1.0) / server.settings().capacity();
        }
    }

    /** A trial's place on a host, held until it is closed. */
    public record Place(IncusServer server, ResourcePool.Permit permit) implements AutoCloseable {
        @Override
        public void close() {
            permit.close();
        }
    }

    HostScheduler(List<IncusServer> servers) {
        loads = servers.stream().map(HostLoad::new).toList();
        capacity = new ResourcePool(
                "incus",
                servers.stream()
                        .mapToLong(server -> server.settings().capacity())
                        .sum());
    }

    public List<IncusServer> servers() {
        return loads.stream().map(load -> load.server).toList();
    }

    /** Trials queue here, so that each is given its host only when a place is free. */
    public ResourcePool capacity() {
        return capacity;
    }

    /** A place on the least loaded of the candidates, of which there is at least one. */
    public Place place(List<IncusServer> candidates, long seniority) throws InterruptedException {
        HostLoad load;
        lock.lock();
        try {
            load = loads.stream()
                    .filter(candidate -> candidates.contains(candidate.server))
                    .min(Comparator.comparing(HostLoad::failedRecently).thenComparingDouble(HostLoad::loadWithOneMore))
                    .orElseThrow();
            load.assigned++;
        } finally {
            lock.unlock();
        }
        ResourcePool.Permit permit;
        try {
            permit = load.places.acquire(1, seniority);
        } catch (InterruptedException e) {
            release(load);
            throw e;
        }
        return new Place(load.server, () -> {
            release(load);
            permit.close();
        });
    }

    public void recordFailure(IncusServer server) {
        lock.lock();
        try {
            loads.stream()
                    .filter(load -> load.server.equals(server))
                    .forEach(load -> load.lastChoiceUntil = System.nanoTime() + LAST_CHOICE_TIME.toNanos());
        } finally {
            lock.unlock();
        }
    }

    private void release(HostLoad load) {
        lock.lock();
        try {
            load.assigned--;
        } finally {
            lock.unlock();
        }
    }
}
