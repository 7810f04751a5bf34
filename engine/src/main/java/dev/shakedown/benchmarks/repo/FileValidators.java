package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs validators for all tasks, and remembers their answers: one tree is examined once, however many trials have it. */
final class FileValidators {
    private static final int MOST_REMEMBERED = 512;

    private final Sandbox sandbox;
    private final Map<FileValidator, SharedResult<Readiness>> readiness = new ConcurrentHashMap<>();
    private final Map<ReportKey, SharedResult<FileValidator.Report>> reports = new LinkedHashMap<>(16, 0.75f, true);

    /** @param problem why the validator cannot run here, and how to get it */
    record Readiness(Map<String, String> versions, Optional<String> problem) {}

    private record ReportKey(FileValidator validator, String tree) {}

    FileValidators(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    static String installAdvice(String condaPackage) {
        return "Run scripts/setup --validators, or install conda-forge's " + condaPackage + ".";
    }

    boolean hasTried(FileValidator validator) {
        return readiness.containsKey(validator);
    }

    Readiness readiness(FileValidator validator) throws InterruptedException {
        return readiness
                .computeIfAbsent(validator, unused -> new SharedResult<>())
                .get(() -> {
                    try {
                        return new Readiness(validator.prepare(), Optional.empty());
                    } catch (UserError e) {
                        return new Readiness(Map.of(), Optional.of(String.valueOf(e.getMessage())));
                    }
                });
    }

    /** Files that take a validator past a cap are invalid. That is not remembered, since load may have had a part. */
    FileValidator.Report examine(FileValidator validator, FileTree files, Trial trial) throws InterruptedException {
        try {
            return remembered(new ReportKey(validator, RepositoryListing.hash(files)))
                    .get(() -> {
                        try (ScratchFolder scratch = sandbox.open(trial)) {
                            return validator.examine(scratch, files);
                        }
                    });
        } catch (TrialFault fault) {
            return new FileValidator.Report(false, fault.modelFailureOrRethrow().reason(), Map.of());
        }
    }

    private synchronized SharedResult<FileValidator.Report> remembered(ReportKey key) {
        SharedResult<FileValidator.Report> report = reports.computeIfAbsent(key, unused -> new SharedResult<>());
        if (reports.size() > MOST_REMEMBERED) {
            reports.remove(reports.keySet().iterator().next());
        }
        return report;
    }

    /** A value that the first caller works out while the others wait. If that one fails or is stopped, the next tries. */
    private static final class SharedResult<T> {
        private final ReentrantLock lock = new ReentrantLock();
        private @Nullable T value;

        interface Computation<T> {
            T compute() throws InterruptedException;
        }

        T get(Computation<T> computation) throws InterruptedException {
            lock.lockInterruptibly();
            try {
                if (value == null) {
                    value = computation.compute();
                }
                return value;
            } finally {
                lock.unlock();
            }
        }
    }
}
