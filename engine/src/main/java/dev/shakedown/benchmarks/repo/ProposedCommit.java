package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import org.jspecify.annotations.Nullable;

/**
 * A reply, and how far its commit got.
 *
 * @param commit null if the reply holds none
 * @param files null unless the commit applies and changes something
 * @param failure what is wrong with it, which is all that a repair is told
 */
record ProposedCommit(
        String reply,
        @Nullable SnippetCommit commit,
        @Nullable FileTree files,
        ValidatorFindings findings,
        @Nullable Failure failure) {
    static ProposedCommit refused(String reply, @Nullable SnippetCommit commit, FailureCause cause, String reason) {
        return new ProposedCommit(reply, commit, null, ValidatorFindings.NONE, new Failure(cause, reason));
    }

    /** The furthest step that succeeded. */
    @Nullable
    String stage() {
        if (files == null) {
            return commit == null ? null : "commit";
        }
        if (failure == null
                && !findings.reports().isEmpty()
                && findings.errors().isEmpty()) {
            return "validate";
        }
        return findings.initialised().orElse(false) ? "init" : "apply";
    }
}
