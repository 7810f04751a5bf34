package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.ResourcePool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A running trial as its events tell it. It is made on the trial's thread, and read from another. */
final class TrialProgress {
    private final TrialKey key;
    private final Thread thread = Thread.currentThread();
    private final long since = System.currentTimeMillis();
    private final List<Transcript.Entry> entries = new ArrayList<>();
    private final Map<String, String> attachments = new LinkedHashMap<>();
    private int turns;
    private boolean shown;

    TrialProgress(TrialKey key) {
        this.key = key;
    }

    synchronized void add(Transcript.Entry entry) {
        entries.add(entry);
        turns += entry.reply() != null && entry.role() != ModelRole.JUDGE ? 1 : 0;
        shown = false;
    }

    synchronized void attach(String name, String text) {
        attachments.put(name, text);
        shown = false;
    }

    /** The transcript, if it has grown since this was last called or is wanted anyway. */
    synchronized Optional<Transcript> news(boolean anyway) {
        if (shown && !anyway) {
            return Optional.empty();
        }
        shown = true;
        return Optional.of(new Transcript(List.copyOf(entries), new LinkedHashMap<>(attachments)));
    }

    synchronized SweepActivity.Running describe() {
        return new SweepActivity.Running(key, since, turns);
    }

    Optional<ResourcePool> awaitedPool() {
        return ResourcePool.awaitedBy(thread);
    }
}
