package dev.shakedown.benchmarks.harbor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a task's tests in a container, and reads their rewards.
 *
 * <p>That is usually the contestant's own. It may be root there, and its services have to stay up for the tests, so the reward files cannot be
 * closed to it. They are removed first. Once there is a sign that the contestant writes one, its background processes
 * are ended, and only tests that ran after that count.
 */
final class HarborVerifier {
    private static final String PREPARE = JarResources.text(HarborVerifier.class, "prepare.sh");
    private static final String CLEAR = JarResources.text(HarborVerifier.class, "clear.sh");
    private static final String TESTS = "/tests";
    private static final String LOGS = "/logs/verifier";
    private static final String JSON = "reward.json";
    private static final String TEXT = "reward.txt";
    private static final String OUTPUT = LOGS + "/test-stdout.txt";
    private static final String SHOW_OUTPUT = "tail -c 200000 " + OUTPUT;
    private static final String RUN_TESTS = "(" + TESTS + "/test.sh) >" + OUTPUT + " 2>&1; " + SHOW_OUTPUT;
    private static final Duration BRIEF = Duration.ofMinutes(1);

    /** How long the reward files are watched after tests, if anything runs that could write them. */
    private static final Duration WATCH = Duration.ofSeconds(1);

    private final Guest guest;
    private final Trial trial;
    private final String startedAt;
    private final boolean imageHasTests;

    private record TestRun(Map<String, String> rewardFiles, String output) {}

    /** Readies a container in which the contestant has not yet been. */
    HarborVerifier(Guest guest, Trial trial) throws InterruptedException {
        this.guest = guest;
        this.trial = trial;
        MachineSession.Output prepared = administer(PREPARE, List.of());
        List<String> lines = prepared.stdout().lines().toList();
        if (prepared.exitCode() != 0 || lines.isEmpty()) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "/logs cannot be made in the container: "
                            + Texts.abridge(prepared.stderr().strip(), 300));
        }
        startedAt = lines.getFirst();
        imageHasTests = lines.size() > 1;
    }

    /** @throws TrialFault blaming the task if the tests ran out of time or left no readable reward */
    Rewards verify(HarborTask.Step step, CommandContext context) throws InterruptedException {
        boolean running = clearForTests("keep");
        boolean suspect = !rewardFiles().isEmpty() || (running && changesDecoy(step, context));
        TestRun run = suspect ? null : test(step, context);
        if (run == null || (running && (hasStrangeFile(run, step) || isWrittenAgain()))) {
            clearForTests("end");
            requireNoWriter(!rewardFiles().isEmpty());
            run = test(step, context);
            requireNoWriter(isWrittenAgain());
        }
        String json = run.rewardFiles().get(JSON);
        String text = run.rewardFiles().get(TEXT);
        if (json != null) {
            return Rewards.ofJson(json);
        }
        if (text != null) {
            return Rewards.ofText(text);
        }
        String output = run.output().strip();
        throw new TrialFault(
                FailureCause.BROKEN_CHECK,
                "the tests wrote neither " + TEXT + " nor " + JSON + " in " + LOGS
                        + (output.isEmpty() ? "" : ". They printed: " + Texts.abridge(output, 400)));
    }

    /** Takes a step's tests and their output out of the next step's sight. */
    void removeTests() throws InterruptedException {
        administer(CLEAR, List.of(startedAt, "spare", TESTS, LOGS));
    }

    /** @return whether the contestant may have left something running */
    private boolean clearForTests(String action) throws InterruptedException {
        // A file that was planted among the tests could change what they do.
        List<String> arguments = imageHasTests ? List.of(startedAt, action) : List.of(startedAt, action, TESTS);
        return !administer(CLEAR, arguments).stdout().isEmpty();
    }

    private TestRun test(HarborTask.Step step, CommandContext context) throws InterruptedException {
        guest.copyIn(TESTS, step.tests());
        String attachment = step.attachment("verifier/test-stdout.txt");
        Duration limit = step.verifier().limit();
        try {
            String output =
                    guest.runScript(RUN_TESTS, context, new byte[0], limit).stdout();
            trial.attach(attachment, output);
            return new TestRun(rewardFiles(), output);
        } catch (TrialFault fault) {
            if (fault.failure().cause() != FailureCause.TIMEOUT) {
                throw fault;
            }
            trial.attach(attachment, administer(SHOW_OUTPUT, List.of()).stdout());
            throw new TrialFault(
                    FailureCause.BROKEN_CHECK,
                    "the tests ran for more than verifier.timeout_sec allows, which is " + Durations.format(limit));
        }
    }

    /**
     * Runs tests that only give a reward of 0, so that a process that waits for the real ones writes too early. Nothing
     * else has a reason to touch those files.
     */
    private boolean changesDecoy(HarborTask.Step step, CommandContext context) throws InterruptedException {
        if (step.testContainer() != null) {
            return false;
        }
        Map<String, String> decoy = Map.of(TEXT, "0\n", JSON, "{\"reward\": 0}\n");
        StringBuilder script = new StringBuilder("#!/bin/sh\n");
        decoy.forEach((name, text) -> script.append("printf '%s' >%s/%s\n".formatted(text, LOGS, name)));
        // It lasts, so that one who looks for its process finds it.
        script.append("sleep " + WATCH.toSeconds() + "\n");
        FileTree.Entry file = new FileTree.Entry(script.toString().getBytes(UTF_8), 0755, Instant.EPOCH);
        guest.copyIn(TESTS, new FileTree(new TreeMap<>(Map.of("test.sh", file))));
        guest.runScript(RUN_TESTS, context, new byte[0], BRIEF);
        Thread.sleep(WATCH);
        boolean changed = !rewardFiles().equals(decoy);
        clearForTests("spare");
        return changed || !rewardFiles().isEmpty();
    }

    private Map<String, String> rewardFiles() throws InterruptedException {
        Map<String, String> files = new HashMap<>();
        for (String name : List.of(JSON, TEXT)) {
            guest.read(LOGS + "/" + name).ifPresent(content -> files.put(name, new String(content, UTF_8)));
        }
        return files;
    }

    /** Whether there is a reward file of one kind, though the tests speak only of the other. */
    private static boolean hasStrangeFile(TestRun run, HarborTask.Step step) {
        // Harbor's library for rewards writes the JSON without being told its name.
        boolean json = mentions(step, JSON) || mentions(step, "rewardkit");
        return json != mentions(step, TEXT) && run.rewardFiles().containsKey(json ? TEXT : JSON);
    }

    private static boolean mentions(HarborTask.Step step, String word) {
        return step.tests().entries().values().stream()
                .anyMatch(file -> file.text().contains(word));
    }

    private boolean isWrittenAgain() throws InterruptedException {
        administer(CLEAR, List.of(startedAt, "spare"));
        Thread.sleep(WATCH);
        return !rewardFiles().isEmpty();
    }

    private static void requireNoWriter(boolean written) {
        if (written) {
            throw new TrialFault(
                    FailureCause.FORBIDDEN_ACTION,
                    "a reward file that the tests did not write stays in " + LOGS + ", or keeps coming back");
        }
    }

    private MachineSession.Output administer(String script, List<String> arguments) throws InterruptedException {
        return guest.run(
                Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), arguments.stream())
                        .toList(),
                CommandContext.administrator(guest),
                new byte[0],
                BRIEF);
    }
}
