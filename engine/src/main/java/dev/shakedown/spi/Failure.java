package dev.shakedown.spi;

/** A cause, and the facts behind it in a sentence. */
public record Failure(FailureCause cause, String reason) {
    public Blame blame() {
        return cause.blame();
    }

    public TrialStatus status() {
        return cause.status();
    }
}
