package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import java.time.Instant;
import java.util.Map;

/** One dataset's options, and the generated data that it adds to. */
record DatasetBuilder(
        Map<String, String> options,
        SeededChoices choices,
        Map<String, FileTree.Entry> files,
        Map<String, SitePage> pages,
        Map<String, Object> facts) {
    /** Fixed, so that a listing reads the same when a trial is resumed. */
    static final Instant TODAY = Instant.parse("2025-01-31T12:00:00Z");

    String option(String name) {
        return requireNonNull(options.get(name));
    }

    String path() {
        return option("path");
    }

    void write(String path, String text) {
        write(path, text.getBytes(UTF_8), TODAY);
    }

    void write(String path, byte[] content, Instant modified) {
        files.put(path, new FileTree.Entry(content, 0644, modified));
    }

    void serve(String path, SitePage page) {
        pages.put(path.startsWith("/") ? path : "/" + path, page);
    }

    void fact(String name, Object value) {
        facts.put(name, value);
    }

    static TrialFault broken(String reason) {
        return new TrialFault(FailureCause.BROKEN_FIXTURE, reason);
    }
}
