package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.FileTree;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * FirstMate's score: the share of snippets that are in the files which they claim to change. It keeps the original's
 * quirks, so that figures can be set beside the published ones.
 */
final class CommitCreationScore {
    /** The original adds this to the divisor, which makes an empty commit 0 and rounds ties down. */
    private static final double DIVISOR_EPSILON = 1e-9;

    private CommitCreationScore() {}

    static double of(SnippetCommit commit, FileTree base) {
        List<Boolean> hits =
                commit.files().stream().flatMap(file -> hits(file, base)).toList();
        double share = Collections.frequency(hits, true) / (hits.size() + DIVISOR_EPSILON);
        return new BigDecimal(share).setScale(3, RoundingMode.HALF_EVEN).doubleValue();
    }

    private static Stream<Boolean> hits(SnippetCommit.File file, FileTree base) {
        // The first character goes, slash or not.
        Optional<String> path = CommitApplier.within(
                file.path().substring(Math.min(1, file.path().length())));
        if (path.isEmpty()
                || RepositoryListing.exists(base, path.get()) == (file.mode() == SnippetCommit.Mode.CREATE)) {
            return Stream.of(false);
        }
        boolean renames = file.mode() == SnippetCommit.Mode.RENAME;
        if (file.mode() == SnippetCommit.Mode.DELETE
                || (renames && file.snippets().isEmpty())) {
            return Stream.of(true);
        }
        String content = file.mode() == SnippetCommit.Mode.CHANGE || renames
                ? base.get(path.get()).flatMap(RepositoryListing::text).orElse("")
                : "";
        return file.snippets().stream().map(snippet -> content.contains(snippet.original()));
    }
}
