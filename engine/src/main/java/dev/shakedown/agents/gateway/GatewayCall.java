package dev.shakedown.agents.gateway;

import dev.shakedown.spi.RelayedCall;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One call's thread. Once nobody waits for the call it is interrupted, unless a try is under way and will be billed. */
final class GatewayCall {
    private final GatewayResponse response;
    private final Set<GatewayCall> open;
    private final long opened = System.nanoTime();
    private final AtomicLong heldBytes = new AtomicLong();
    private @Nullable Thread thread;
    private boolean trying;
    private boolean withdrawn;
    private Duration waited = Duration.ZERO;

    /** @param open holds it until it has ended */
    GatewayCall(GatewayResponse response, Set<GatewayCall> open) {
        this.response = response;
        this.open = open;
        open.add(this);
    }

    /** Counts part of its request, which is held until it ends, and gives what all open calls now hold. */
    long hold(int bytes) {
        heldBytes.addAndGet(bytes);
        return open.stream().mapToLong(call -> call.heldBytes.get()).sum();
    }

    synchronized void start(Runnable work) {
        if (!withdrawn) {
            thread = Thread.ofVirtual().start(() -> {
                try {
                    work.run();
                } finally {
                    open.remove(this);
                }
            });
        }
    }

    RelayedCall carrying(RelayedCall.Request request) {
        return new RelayedCall() {
            @Override
            public Request request() {
                return request;
            }

            @Override
            public boolean beginTry() {
                return setTrying(true);
            }

            @Override
            public boolean mayRetry() {
                return !response.hasBegun() && setTrying(false);
            }

            @Override
            public void stream(Map<String, String> headers, byte[] part) {
                response.stream(headers, part);
            }

            @Override
            public void conclude(int status, Map<String, String> headers, byte[] rest) {
                response.conclude(status, headers, rest);
            }
        };
    }

    synchronized void withdraw() {
        if (thread == null) {
            open.remove(this);
        } else if (!trying && !withdrawn) {
            thread.interrupt();
        }
        waited = withdrawn ? waited : Duration.ofNanos(System.nanoTime() - opened);
        withdrawn = true;
    }

    /** How long the agent had waited when it hung up. */
    synchronized Duration waited() {
        return waited;
    }

    synchronized boolean isWithdrawn() {
        return withdrawn;
    }

    void join() throws InterruptedException {
        Thread started = thread();
        if (started != null) {
            started.join();
        }
    }

    /** Returns when its thread has ended, even on an interrupted thread. */
    void abort() {
        Thread started = thread();
        if (started == null) {
            return;
        }
        started.interrupt();
        boolean interrupted = false;
        while (started.isAlive()) {
            try {
                started.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Thread thread() {
        return thread;
    }

    private synchronized boolean setTrying(boolean now) {
        trying = now;
        return !withdrawn;
    }
}
