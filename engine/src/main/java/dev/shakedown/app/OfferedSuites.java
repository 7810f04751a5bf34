package dev.shakedown.app;

import static java.util.Objects.requireNonNull;

import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.UserError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The suites that the service's clients may name: those on its command line, and the shipped ones. Thread-safe. */
final class OfferedSuites {
    private final SuiteFinder suites;
    private final Map<String, Supplier<SuiteSnapshot>> sources = new LinkedHashMap<>();
    private final Map<String, Suite> lastRead = new ConcurrentHashMap<>();
    private final Map<String, ReentrantLock> firstReadings = new ConcurrentHashMap<>();

    /** A suite that is named takes the place of a shipped one of the same name. */
    OfferedSuites(SuiteFinder suites, List<String> references) {
        this.suites = suites;
        List<SuiteSnapshot> named = suites.take(references);
        for (SuiteSnapshot snapshot : named) {
            String origin = snapshot.origin();
            if (sources.put(snapshot.name(), () -> suites.take(List.of(origin)).getFirst()) != null) {
                throw new UserError(
                        "two of the suites are called '" + snapshot.name() + "'; clients could not tell them apart");
            }
        }
        suites.shippedNames().forEach(name -> sources.putIfAbsent(name, () -> suites.takeShipped(name)));
        read(named);
    }

    List<String> names() {
        return List.copyOf(sources.keySet());
    }

    /**
     * As it was when it was last read. Whoever asks during its first reading waits for that.
     *
     * @throws UserError if it has never been valid, and still is not
     */
    Suite known(String name) {
        ReentrantLock lock = firstReadings.computeIfAbsent(name, unused -> new ReentrantLock());
        lock.lock();
        try {
            Suite suite = lastRead.get(name);
            return suite != null ? suite : read(take(List.of(name), null)).getFirst();
        } finally {
            lock.unlock();
        }
    }

    /** Reads each suite before a client asks for it, until the thread is interrupted. */
    void readAhead(Consumer<String> warn) {
        for (String name : names()) {
            try {
                if (!Thread.currentThread().isInterrupted()) {
                    known(name);
                }
            } catch (UserError e) {
                if (!Thread.currentThread().isInterrupted()) {
                    warn.accept("suite '" + name + "' cannot be run: " + e.getMessage());
                }
            }
        }
    }

    /** As they are now, or with the tasks of a draw in place of their own. */
    List<SuiteSnapshot> take(List<String> names, @Nullable TaskDraw draw) {
        List<SuiteSnapshot> snapshots = names.stream()
                .map(name -> requireNonNull(sources.get(name)).get())
                .toList();
        return draw == null ? snapshots : suites.draw(snapshots, draw);
    }

    /** What was drawn for one sweep is not what the suite offers, so it is not kept. */
    List<Suite> read(List<SuiteSnapshot> snapshots) {
        List<Suite> read = suites.read(snapshots);
        if (snapshots.stream()
                .allMatch(snapshot -> snapshot.files().get(SuiteFormat.DRAWN).isEmpty())) {
            read.forEach(suite -> lastRead.put(suite.name(), suite));
        }
        return read;
    }
}
