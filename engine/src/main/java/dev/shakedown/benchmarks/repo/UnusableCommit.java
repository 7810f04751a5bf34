package dev.shakedown.benchmarks.repo;

/** Why a reply holds no commit, or a commit does not apply, in words that the model may be shown. */
final class UnusableCommit extends Exception {
    private final String reason;

    UnusableCommit(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
