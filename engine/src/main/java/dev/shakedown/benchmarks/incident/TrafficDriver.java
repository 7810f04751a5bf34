package dev.shakedown.benchmarks.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.Durations;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The program that plays an estate's users, in a container that the contestant cannot see or signal. It takes one command
 * to a line and answers each with one line, but for {@code begin-step}. Thread-safe.
 */
final class TrafficDriver {
    /** They go beside the estate's {@code traffic.py}. */
    static final FileTree FILES = new FileTree(Stream.of("users.py", "traffic_driver.py")
            .collect(Collectors.toMap(
                    name -> name,
                    name -> FileTree.Entry.of(JarResources.text(TrafficDriver.class, name) + "\n")
                            .asLiteral(),
                    (first, second) -> first,
                    TreeMap::new)));

    private static final String REPLY = "reply ";
    private static final Duration TIME_LIMIT = Duration.ofMinutes(20);
    private static final int LONGEST_OUTPUT = 800;

    enum Stage {
        /** The healthy estate's past. */
        HISTORY,
        /** Between the phases of planting. It may fail. */
        BACKGROUND,
        /** Shows what works when the contestant arrives. */
        OPENING,
        END_STEP,
        STEADY,
        /** For an estate that has already been waited for. */
        STEADY_AT_ONCE,
        PEAK,
        AUDIT
    }

    /** Of the traffic during the contestant's work; acknowledged writes are counted from the start. */
    record Counts(int requests, int broken, int acknowledged) {}

    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final GuestProcess process;
    private final ReentrantLock asking = new ReentrantLock();

    /** More than one if an earlier caller was interrupted while it waited. */
    private int repliesOwed;

    private volatile String otherOutput = "";

    private TrafficDriver(Checker checker, String settings) throws InterruptedException {
        process = checker.spawnService(
                List.of("/bin/sh", "-c", "cd \"$HIDDEN\" && exec python3 -u -B traffic_driver.py"), this::receive);
        send(settings);
    }

    static TrafficDriver start(Checker checker, Trial trial) throws InterruptedException {
        return new TrafficDriver(
                checker,
                Json.write(Map.of("seed", trial.random("traffic").nextLong(), "variables", trial.variables())));
    }

    /** Traffic flows from now until {@link Stage#END_STEP}. */
    void beginStep() {
        send("begin-step");
    }

    /** What the estate's users saw go wrong, if anything. */
    Optional<String> stage(Stage stage) throws InterruptedException {
        return Optional.of(ask(stage.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .asString(""))
                .filter(text -> !text.isEmpty());
    }

    Counts endWork() throws InterruptedException {
        return Json.MAPPER.treeToValue(ask("end-work"), Counts.class);
    }

    /** Each request and each acknowledged write, as lines of JSON. */
    String record() throws InterruptedException {
        return ask("record").asString("");
    }

    private void send(String command) {
        process.write((command + "\n").getBytes(UTF_8));
    }

    private JsonNode ask(String command) throws InterruptedException {
        asking.lockInterruptibly();
        try {
            send(command);
            repliesOwed++;
            return lastReply(command);
        } finally {
            asking.unlock();
        }
    }

    private JsonNode lastReply(String command) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        while (System.nanoTime() - deadline < 0) {
            boolean ended = process.exit().isDone();
            String reply = replies.poll(200, TimeUnit.MILLISECONDS);
            if (reply != null && --repliesOwed == 0) {
                return Json.MAPPER.readTree(reply);
            }
            if (reply == null && ended) {
                throw process.exit().isCompletedExceptionally()
                        ? new TrialFault(FailureCause.ENVIRONMENT_LOST, "the container that sends the traffic is gone")
                        : new TrialFault(
                                FailureCause.BROKEN_FIXTURE, "the estate's traffic ended: " + otherOutput.strip());
            }
        }
        throw new TrialFault(
                FailureCause.BROKEN_FIXTURE,
                "the estate's traffic did not finish '" + command + "' in " + Durations.format(TIME_LIMIT));
    }

    private synchronized void receive(byte[] data) {
        for (byte next : data) {
            if (next != '\n') {
                line.write(next);
                continue;
            }
            String text = line.toString(UTF_8);
            line.reset();
            if (text.startsWith(REPLY)) {
                replies.add(text.substring(REPLY.length()));
            } else {
                String all = otherOutput + text + "\n";
                otherOutput = all.substring(Math.max(0, all.length() - LONGEST_OUTPUT));
            }
        }
    }
}
