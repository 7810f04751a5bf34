package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.TrialStatus;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Counts the trials of one attempt at a sweep. Thread-safe. */
public final class SweepProgress implements TrialEvent.Listener {
    private final Map<TrialStatus, LongAdder> ended = new EnumMap<>(TrialStatus.class);
    private final LongAdder running = new LongAdder();

    public SweepProgress() {
        for (TrialStatus status : TrialStatus.values()) {
            ended.put(status, new LongAdder());
        }
    }

    @Override
    public void on(TrialEvent event) {
        switch (event) {
            case TrialEvent.Started started -> running.increment();
            case TrialEvent.Abandoned abandoned -> running.decrement();
            case TrialEvent.Finished finished -> {
                requireNonNull(ended.get(finished.result().outcome().status())).increment();
                running.decrement();
            }
            case TrialEvent.MessageAdded added -> {}
            case TrialEvent.Attached attached -> {}
        }
    }

    /** For trials that run elsewhere. Only one thread may call it. */
    public void set(Map<TrialStatus, Long> results, long underWay) {
        ended.forEach((status, count) -> count.add(results.getOrDefault(status, 0L) - count.sum()));
        running.add(underWay - running.sum());
    }

    public long count(TrialStatus status) {
        return requireNonNull(ended.get(status)).sum();
    }

    public long done() {
        return ended.values().stream().mapToLong(LongAdder::sum).sum();
    }

    public long running() {
        return running.sum();
    }
}
