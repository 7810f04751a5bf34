package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.spi.ResourcePool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has every open guest measured, on a thread that runs while there are any. */
final class GuestMonitor {
    private static final Logger LOG = LoggerFactory.getLogger(GuestMonitor.class);

    /** Only a measurement shows that a guest can give back its share of memory, so it comes sooner if one is wanted. */
    private static final Duration CONTENDED_INTERVAL = Duration.ofMillis(50);

    private final ResourcePool memory;
    private final List<GuestSupervisor> guests = new ArrayList<>();
    private boolean running;

    GuestMonitor(ResourcePool memory) {
        this.memory = memory;
    }

    synchronized void add(GuestSupervisor guest) {
        guests.add(guest);
        if (!running) {
            running = true;
            Thread.ofPlatform().name("sandbox-monitor").daemon().start(this::run);
        }
    }

    synchronized void remove(GuestSupervisor guest) {
        guests.remove(guest);
    }

    private synchronized boolean goesOn() {
        running = !guests.isEmpty();
        return running;
    }

    private synchronized List<GuestSupervisor> due() {
        return guests.stream().filter(GuestSupervisor::isDue).toList();
    }

    private void run() {
        try {
            while (goesOn()) {
                Thread.sleep(memory.load().waiting() > 0 ? CONTENDED_INTERVAL : CommandSupervisor.INTERVAL);
                List<GuestSupervisor> due = due();
                if (!due.isEmpty()) {
                    ProcessTable table = ProcessTable.read();
                    // Apart, so that a guest with very many files delays no other's measurement.
                    due.forEach(guest -> SandboxProcess.PIPES.execute(() -> measure(guest, table)));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void measure(GuestSupervisor guest, ProcessTable table) {
        try {
            guest.measure(table);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warn("Could not measure a sandbox: {}", e.getMessage());
        }
    }
}
