package dev.shakedown.runtime.incus;

import dev.shakedown.spi.ResourcePool;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** The hosts that answered, and the trials that each is running. */
public final class HostScheduler {
    /** How long a host that failed is the last choice. */
    private static final Duration DISGRACE = Duration.ofMinutes(1);

    private final List<Berth> berths;
    private final ResourcePool capacity;
    private final ReentrantLock lock = new ReentrantLock();

    private static final class Berth {
        final IncusServer server;
        final ResourcePool places;
        int assigned;
        long suspectUntil = System.nanoTime();

        Berth(IncusServer server) {
            this.server = server;
            places = new ResourcePool(
                    "trials on " + server.name(), server.settings().capacity());
        }

        boolean isSuspect() {
            return suspectUntil - System.nanoTime() > 0;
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
        berths = servers.stream().map(Berth::new).toList();
        capacity = new ResourcePool(
                "incus",
                servers.stream()
                        .mapToLong(server -> server.settings().capacity())
                        .sum());
    }

    public List<IncusServer> servers() {
        return berths.stream().map(berth -> berth.server).toList();
    }

    /** Trials queue here, so that each is given its host only when a place is free. */
    public ResourcePool capacity() {
        return capacity;
    }

    /** A place on the least loaded of the candidates, of which there is at least one. */
    public Place place(List<IncusServer> candidates, long seniority) throws InterruptedException {
        Berth berth;
        lock.lock();
        try {
            berth = berths.stream()
                    .filter(candidate -> candidates.contains(candidate.server))
                    .min(Comparator.comparing(Berth::isSuspect).thenComparingDouble(Berth::loadWithOneMore))
                    .orElseThrow();
            berth.assigned++;
        } finally {
            lock.unlock();
        }
        ResourcePool.Permit permit;
        try {
            permit = berth.places.acquire(1, seniority);
        } catch (InterruptedException e) {
            leave(berth);
            throw e;
        }
        return new Place(berth.server, () -> {
            leave(berth);
            permit.close();
        });
    }

    public void suspect(IncusServer server) {
        lock.lock();
        try {
            berths.stream()
                    .filter(berth -> berth.server.equals(server))
                    .forEach(berth -> berth.suspectUntil = System.nanoTime() + DISGRACE.toNanos());
        } finally {
            lock.unlock();
        }
    }

    private void leave(Berth berth) {
        lock.lock();
        try {
            berth.assigned--;
        } finally {
            lock.unlock();
        }
    }
}
