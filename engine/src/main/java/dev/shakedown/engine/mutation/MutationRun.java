package dev.shakedown.engine.mutation;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.ValidationPlan.HarmlessMark;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import dev.shakedown.util.Hashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a task's mutants fared.
 *
 * @param possible how many there are, of which {@code tried} were played
 * @param harmless how many passed, and are marked
 * @param faults marks that hold for nothing
 */
public record MutationRun(int possible, int tried, int harmless, List<Survivor> survivors, List<String> faults) {
    /** @param error why it could not be graded, which lets it off as surely as a pass; null if it passed */
    public record Survivor(Mutant mutant, @Nullable String error) {}

    /** Plays a script as a trial of the task, each time on the same values. */
    public interface Player {
        TrialOutcome play(Task task, List<Message> replies) throws InterruptedException;
    }

    /** What the reference solution meets, and leaves. Only a session with a shell is listed. */
    private record Survey(
            Map<String, Object> variables, boolean hasShell, boolean superuser, Inventory before, Inventory after) {}

    /** @param task its reference solution is known to pass */
    public static MutationRun of(Task task, long seed, int most, Player player, ExecutorService threads)
            throws InterruptedException, ExecutionException {
        Solution solution = requireNonNull(task.solution());
        AtomicReference<@Nullable Survey> seen = new AtomicReference<>();
        Failure failure = player.play(
                        task.with(task.environment(), surveying(task.solver(), seen))
                                .with(List.of()),
                        solution.replies())
                .failure();
        Survey survey = seen.get();
        if (survey == null) {
            return new MutationRun(
                    0,
                    0,
                    0,
                    List.of(),
                    List.of("no mutants can be made: " + requireNonNull(failure).reason()));
        }
        List<Mutant> all = mutantsOf(task, solution, survey);
        List<Mutant> chosen = choose(
                all,
                most,
                new Random(Hashes.hex("mutants", "" + seed, task.id()).hashCode()));
        List<Future<TrialOutcome>> outcomes = threads.invokeAll(chosen.stream()
                .<Callable<TrialOutcome>>map(
                        mutant -> () -> player.play(task, mutant.replies().get()))
                .toList());
        List<HarmlessMark> marks = task.validation().harmless();
        List<Survivor> survivors = new ArrayList<>();
        Set<Mutant> caught = new HashSet<>();
        for (int index = 0; index < chosen.size(); index++) {
            Mutant mutant = chosen.get(index);
            Failure result = outcomes.get(index).get().failure();
            if (result != null && result.status() == TrialStatus.FAILED) {
                caught.add(mutant);
            } else if (result != null || marks.stream().noneMatch(mutant::isMarkedBy)) {
                survivors.add(new Survivor(mutant, result == null ? null : result.reason()));
            }
        }
        return new MutationRun(
                all.size(),
                chosen.size(),
                chosen.size() - caught.size() - survivors.size(),
                survivors,
                staleMarks(marks, all, caught));
    }

    /** Plays the solution, and ends the trial before it is observed, which can cost more than the work itself. */
    private static Solver surveying(Solver solver, AtomicReference<@Nullable Survey> seen) {
        return (trial, session) -> {
            boolean hasShell =
                    session.tools().stream().anyMatch(tool -> tool.name().equals(ShellDamage.TOOL));
            Inventory before = Inventory.EMPTY;
            Inventory after = Inventory.EMPTY;
            boolean superuser = false;
            if (hasShell) {
                before = session.inventory(Map.of());
                solver.solve(trial, session);
                after = session.inventory(Map.of());
                try {
                    superuser = session.call(ShellDamage.TOOL, Map.of("command", "id"))
                            .contains("uid=0(");
                } catch (ToolError e) {
                    // The solution leaves no machine running in which a command could do damage.
                    hasShell = false;
                }
            }
            seen.set(new Survey(trial.variables(), hasShell, superuser, before, after));
            throw new TrialFault(FailureCause.UNSUPPORTED, "the trial was only a survey");
        };
    }

    private static List<Mutant> mutantsOf(Task task, Solution solution, Survey survey) {
        Map<String, Object> variables = survey.variables();
        FileTree given = variables.isEmpty() ? startingFiles(task) : Placeholders.escapeLiteral(startingFiles(task));
        Solver solver = task.solver();
        boolean wordsCount = task.checks().stream()
                .anyMatch(check -> check.decides() && check.check().readsOnlyAnswer());
        List<Mutant> mutants = new ArrayList<>(Optional.ofNullable(solution.source())
                .or(() -> solution.replies().reversed().stream()
                        .findFirst()
                        .flatMap(reply -> solver.sourceOf(reply.text(), given)))
                .map(source -> new FileMutants(source, given, variables).all())
                .orElseGet(() -> new ReplyMutants(solution.replies(), wordsCount, variables).all()));
        if (survey.hasShell()) {
            mutants.addAll(new ShellDamage(solution.replies(), variables, survey.superuser())
                    .all(survey.before(), survey.after()));
        }
        return mutants;
    }

    private static FileTree startingFiles(Task task) {
        Task earlier = task.needs();
        return earlier == null
                ? task.files()
                : startingFiles(earlier)
                        .with(requireNonNull(earlier.solution()).files())
                        .with(task.files());
    }

    /** Takes the kinds in turn, so that a few mutants differ widely, and a larger choice begins with the smaller one. */
    private static List<Mutant> choose(List<Mutant> all, int most, Random random) {
        List<Mutant> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        Map<MutationKind, Deque<Mutant>> byKind = shuffled.stream()
                .collect(Collectors.groupingBy(Mutant::kind, TreeMap::new, Collectors.toCollection(ArrayDeque::new)));
        List<Mutant> order = new ArrayList<>();
        while (order.size() < all.size()) {
            byKind.values().stream().filter(left -> !left.isEmpty()).forEach(left -> order.add(left.remove()));
        }
        return order.subList(0, Math.min(most, order.size()));
    }

    private static List<String> staleMarks(List<HarmlessMark> marks, List<Mutant> all, Set<Mutant> caught) {
        List<String> faults = new ArrayList<>();
        for (int index = 0; index < marks.size(); index++) {
            HarmlessMark mark = marks.get(index);
            List<Mutant> marked =
                    all.stream().filter(mutant -> mutant.isMarkedBy(mark)).toList();
            if (caught.containsAll(marked)) {
                faults.add("harmless mark " + (index + 1) + " (" + mark.reason() + ") "
                        + (marked.isEmpty() ? "matches no mutant" : "matches only mutants that the checks catch")
                        + "; remove it");
            }
        }
        return faults;
    }
}
