package dev.shakedown.engine.trial;

/** What happens in a trial. After {@link Started} comes exactly one of {@link Finished} and {@link Abandoned}. */
public sealed interface TrialEvent {
    TrialKey key();

    record Started(TrialKey key) implements TrialEvent {}

    record MessageAdded(TrialKey key, Transcript.Entry entry) implements TrialEvent {}

    record Attached(TrialKey key, String name, String text) implements TrialEvent {}

    record Finished(TrialKey key, TrialResult result) implements TrialEvent {}

    /** Stopped before it had a result. It starts over when the sweep is resumed. */
    record Abandoned(TrialKey key) implements TrialEvent {}

    /** Called on the threads of many trials at once. A listener that blocks holds that trial back. */
    @FunctionalInterface
    interface Listener {
        void on(TrialEvent event);

        default Listener andThen(Listener next) {
            return event -> {
                on(event);
                next.on(event);
            };
        }
    }
}
