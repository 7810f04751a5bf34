package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.engine.mutation.MutationRun;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Whether a task measures anything: its reference and its right solutions pass, doing nothing fails, and each of its wrong
 * solutions fails, by the checks that it names.
 *
 * @param faults why it is not proven
 * @param plays how each solution fared
 * @param mutation null unless mutants were asked for, and the task is proven without them
 */
public record TaskValidation(
        String suite,
        String task,
        @Nullable String skipReason,
        List<String> faults,
        List<PlayedSolution> plays,
        @Nullable MutationRun mutation) {
    private static final int TASKS_AT_ONCE = 32;

    public record PlayedSolution(String name, TrialOutcome outcome) {}

    /**
     * Proves each task, on the values of each repeat. No result is stored. The tasks' environments must be prepared.
     *
     * @param mutants the most to try for each task, on the values of the first repeat
     * @param judge without one, tasks that need it are skipped
     * @param visitor gets the results in the order of the tasks
     */
    public static void of(
            List<Task> tasks,
            long seed,
            int repeats,
            int mutants,
            @Nullable Contestant judge,
            TrialJournal journal,
            Consumer<TaskValidation> visitor)
            throws InterruptedException {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Deque<Future<TaskValidation>> running = new ArrayDeque<>();
            try {
                for (int next = 0; next < tasks.size() || !running.isEmpty(); ) {
                    if (next < tasks.size() && running.size() < TASKS_AT_ONCE) {
                        int position = next++;
                        running.add(threads.submit(() ->
                                of(tasks.get(position), position, seed, repeats, mutants, judge, journal, threads)));
                    } else {
                        visitor.accept(running.remove().get());
                    }
                }
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            } finally {
                threads.shutdownNow();
            }
        }
    }

    private static TaskValidation of(
            Task task,
            int position,
            long seed,
            int repeats,
            int mutants,
            @Nullable Contestant judge,
            TrialJournal journal,
            ExecutorService threads)
            throws InterruptedException, ExecutionException {
        String skipReason = TrialRunner.skipReason(task, judge).orElse(null);
        Set<String> faults = new LinkedHashSet<>();
        List<PlayedSolution> plays = new ArrayList<>();
        for (int repeat = 1; repeat <= repeats && skipReason == null; repeat++) {
            TrialKey key = new TrialKey(0, position, repeat);
            Solution solution = task.solution();
            List<Callable<PlayedSolution>> scripts = new ArrayList<>();
            if (solution != null) {
                scripts.add(() -> play("the reference solution", solution.replies(), task, key, seed, judge, journal));
            }
            scripts.add(() -> play("doing nothing", List.of(), task, key, seed, judge, journal));
            for (Solution wrong : task.wrong()) {
                scripts.add(() -> play(
                        "wrong solution '" + wrong.name() + "'", wrong.replies(), task, key, seed, judge, journal));
            }
            for (Solution right : task.validation().right()) {
                scripts.add(() -> play(
                        "right solution '" + right.name() + "'", right.replies(), task, key, seed, judge, journal));
            }
            // Together, so that the waits of one, such as a provider's sleep, overlap with those of the others.
            Deque<PlayedSolution> played = new ArrayDeque<>();
            for (Future<PlayedSolution> play : threads.invokeAll(scripts)) {
                played.add(play.get());
            }
            plays.addAll(played);
            if (solution == null) {
                faults.add("it has no reference solution; give 'solution' in task.yaml, or a folder solution/");
            } else {
                expect(TrialStatus.PASSED, played.remove()).ifPresent(faults::add);
            }
            PlayedSolution nothing = played.remove();
            expect(TrialStatus.FAILED, nothing).or(() -> idleChecks(nothing)).ifPresent(faults::add);
            for (Solution wrong : task.wrong()) {
                PlayedSolution play = played.remove();
                expect(TrialStatus.FAILED, play)
                        .or(() -> missedBy(task.validation().caughtBy().getOrDefault(wrong.name(), List.of()), play))
                        .ifPresent(faults::add);
            }
            played.forEach(right -> expect(TrialStatus.PASSED, right).ifPresent(faults::add));
        }
        MutationRun mutation = null;
        if (mutants > 0 && skipReason == null && faults.isEmpty()) {
            TrialKey key = new TrialKey(0, position, 1);
            mutation = MutationRun.of(
                    task,
                    seed,
                    mutants,
                    (played, replies) -> play("a mutant", replies, played, key, seed, judge, journal)
                            .outcome(),
                    threads);
            faults.addAll(mutation.faults());
        }
        return new TaskValidation(task.suite(), task.id(), skipReason, List.copyOf(faults), plays, mutation);
    }

    public boolean isValid() {
        return faults.isEmpty() && (mutation == null || mutation.survivors().isEmpty());
    }

    /** A script gets one turn for each of its replies, since it has nothing to say after them. */
    private static PlayedSolution play(
            String name,
            List<Message> replies,
            Task task,
            TrialKey key,
            long seed,
            @Nullable Contestant judge,
            TrialJournal journal)
            throws InterruptedException {
        TrialRunner runner =
                new TrialRunner(new TrialRules(seed, false, Math.max(1, replies.size())), judge, event -> {});
        return new PlayedSolution(
                name,
                runner.run(
                                new TrialAssignment(
                                        key, task, new ScriptedContestant(name, trial -> replies), key.task()),
                                journal)
                        .outcome());
    }

    private static Optional<String> expect(TrialStatus expected, PlayedSolution play) {
        Failure failure = play.outcome().failure();
        if (play.outcome().status() == expected) {
            return Optional.empty();
        }
        if (failure == null) {
            return Optional.of(play.name() + " passes");
        }
        return Optional.of(play.name()
                + (failure.status() == TrialStatus.FAILED ? " fails: " : " cannot be graded: ")
                + failure.reason());
    }

    /** Work that never ran, such as code that does not parse, fails every check and so proves none. */
    private static Optional<String> missedBy(List<String> catchers, PlayedSolution wrong) {
        Failure failure = requireNonNull(wrong.outcome().failure());
        return catchers.stream()
                .filter(name -> failure.check() == null
                        || wrong.outcome().checks().stream()
                                .noneMatch(finding -> finding.name().equals(name)
                                        && Boolean.FALSE.equals(
                                                finding.verdict().passed())))
                .findFirst()
                .map(name -> wrong.name() + " must be caught by '" + name + "', but fails for another reason: "
                        + failure.reason());
    }

    /** An empty reply fails by itself, which proves nothing about the checks: one of them must fail too. */
    private static Optional<String> idleChecks(PlayedSolution nothing) {
        List<TrialOutcome.Finding> deciding = nothing.outcome().checks().stream()
                .filter(finding -> finding.decides() || finding.verdict().hadNothingToCheck())
                .toList();
        boolean allPass = !deciding.isEmpty()
                && deciding.stream()
                        .allMatch(finding -> finding.verdict().hadNothingToCheck()
                                || Boolean.TRUE.equals(finding.verdict().passed()));
        return allPass ? Optional.of("every check passes when nothing is done") : Optional.empty();
    }
}
