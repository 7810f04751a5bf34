package dev.shakedown.engine.sweep;

import java.util.concurrent.Semaphore;

/** One trial's hold on one of a worker's slots. Not thread-safe. */
final class WorkerSlot implements AutoCloseable {
    private final Semaphore slots;
    private boolean held;

    /** Waits for a free one. */
    WorkerSlot(Semaphore slots) throws InterruptedException {
        this.slots = slots;
        take();
    }

    /** Leaves it to other sweeps until this one runs again. */
    void lendDuring(PauseGate.Resumption resumption) throws InterruptedException {
        close();
        resumption.await();
        take();
    }

    @Override
    public void close() {
        if (held) {
            held = false;
            slots.release();
        }
    }

    private void take() throws InterruptedException {
        slots.acquire();
        held = true;
    }
}
