package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Some tasks of some suites, in order. It holds only their places, since a suite may build its tasks on demand. */
public final class TaskSelection extends AbstractList<Task> implements RandomAccess {
    private final List<Suite> suites;
    private final long[] places;

    private TaskSelection(List<Suite> suites, long[] places) {
        this.suites = suites;
        this.places = places;
    }

    /**
     * @param patterns ids or their folders, perhaps after {@code SUITE/}; {@code *} stands for anything; none selects all
     * @throws UserError if a pattern matches nothing, or two tasks have one name
     */
    public static TaskSelection matching(List<Suite> suites, List<String> patterns) {
        Map<String, Pattern> globs = new LinkedHashMap<>();
        patterns.forEach(pattern -> globs.put(pattern, glob(pattern)));
        Set<String> unmatched = new LinkedHashSet<>(patterns);
        Set<SweepTable.TaskName> seen = new HashSet<>();
        long[] places = places(suites)
                .filter(place -> {
                    if (patterns.isEmpty() && suites.size() == 1) {
                        return true;
                    }
                    Task task = at(suites, place);
                    List<String> matched = patterns.stream()
                            .filter(pattern -> Stream.of(
                                            task.id(),
                                            pattern.startsWith(task.suite() + "/")
                                                    ? task.suite() + "/" + task.id()
                                                    : task.id())
                                    .anyMatch(requireNonNull(globs.get(pattern)).asMatchPredicate()))
                            .toList();
                    matched.forEach(unmatched::remove);
                    boolean selected = patterns.isEmpty() || !matched.isEmpty();
                    if (selected && !seen.add(name(task))) {
                        throw new UserError("task '" + task.id() + "' of suite '" + task.suite()
                                + "' is given twice; two suites in one sweep need different names");
                    }
                    return selected;
                })
                .toArray();
        if (!unmatched.isEmpty()) {
            List<String> ids =
                    places(suites).mapToObj(place -> at(suites, place).id()).toList();
            throw new UserError(unmatched.stream()
                    .map(pattern -> "there is no task '" + pattern + "'" + Texts.suggest(pattern, ids))
                    .collect(Collectors.joining("\n")));
        }
        return new TaskSelection(suites, places);
    }

    /**
     * A stored sweep's tasks, as it started with them.
     *
     * @param editions the suites that it started with, and then those of each regrade. A task takes its checks from the
     *     last edition in which its problem is the same.
     */
    public static List<Task> stored(List<SweepTable.TaskName> names, List<List<Suite>> editions) {
        Function<SweepTable.TaskName, Optional<Task>> first = index(editions.getFirst());
        List<Task> original = onDemand(
                names,
                name -> first.apply(name)
                        .orElseThrow(() -> new UserError(
                                "the stored suite '" + name.suite() + "' has no task '" + name.id() + "'")));
        List<Task> tasks = original;
        for (List<Suite> edition : editions.subList(1, editions.size())) {
            EditedTasks edited = new EditedTasks(original, edition);
            tasks = onDemand(
                    tasks,
                    task -> edited.versionOf(task)
                            .map(other -> task.withChecksOf(other))
                            .orElse(task));
        }
        return tasks;
    }

    static <T> List<Task> onDemand(List<T> sources, Function<T, Task> build) {
        return new AbstractList<>() {
            @Override
            public Task get(int position) {
                return build.apply(sources.get(position));
            }

            @Override
            public int size() {
                return sources.size();
            }
        };
    }

    /** The named tasks that the suites have, by the position of the name. */
    public static Map<Integer, Task> found(List<SweepTable.TaskName> names, List<Suite> suites) {
        Function<SweepTable.TaskName, Optional<Task>> index = index(suites);
        Map<Integer, Task> tasks = new HashMap<>();
        for (int position = 0; position < names.size(); position++) {
            Optional<Task> task = index.apply(names.get(position));
            if (task.isPresent()) {
                tasks.put(position, task.get());
            }
        }
        return tasks;
    }

    /** Finds tasks by name. */
    static Function<SweepTable.TaskName, Optional<Task>> index(List<Suite> suites) {
        Map<SweepTable.TaskName, Long> places = new HashMap<>();
        places(suites).forEach(place -> places.put(name(at(suites, place)), place));
        return name -> Optional.ofNullable(places.get(name)).map(place -> at(suites, place));
    }

    static SweepTable.TaskName name(Task task) {
        return new SweepTable.TaskName(task.suite(), task.id());
    }

    @Override
    public Task get(int position) {
        return at(suites, places[position]);
    }

    @Override
    public int size() {
        return places.length;
    }

    /** A place is a suite's position in its upper half, and a task's within that suite in its lower. */
    private static LongStream places(List<Suite> suites) {
        return IntStream.range(0, suites.size())
                .boxed()
                .flatMapToLong(
                        suite -> IntStream.range(0, suites.get(suite).tasks().size())
                                .mapToLong(task -> (long) suite << 32 | task));
    }

    private static Task at(List<Suite> suites, long place) {
        return suites.get((int) (place >> 32)).tasks().get((int) place);
    }

    /** A dotted id such as {@code C1.2} also stands for the folder {@code c1_2}. */
    private static Pattern glob(String pattern) {
        if (pattern.matches("[A-Za-z]\\d+\\.\\d+")) {
            return Pattern.compile(Pattern.quote(pattern) + "|"
                    + pattern.toLowerCase(Locale.ROOT).replace('.', '_'));
        }
        if (!pattern.contains("*")) {
            return Pattern.compile(Pattern.quote(pattern) + (pattern.endsWith("/") ? ".*" : "(/.*)?"));
        }
        return Pattern.compile(
                Arrays.stream(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
    }
}
