package dev.shakedown.results.dotai;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each record to the test that made it. Records do not name their tests, and dot-ai runs its tests at the same
 * time, so a record goes to the test of its tool and its time whose name best fits its scenario. Tests that passed
 * compete too, which keeps their records from being marked.
 */
final class RecordMatching {
    /** An operation is shared by several scenarios, so its words only settle ties. */
    private static final double OPERATION_WORD = 0.001;

    private final List<RecordScenario> scenarios;
    private final IdentityHashMap<JunitCase, Entry> entries = new IdentityHashMap<>();

    /**
     * @param tool empty if the test names none
     * @param named whether it names a scenario, which rules out those that it does not name
     * @param contested records that fit another test just as well
     */
    private record Entry(
            JunitCase test,
            String tool,
            Set<String> words,
            boolean named,
            List<RecordSummary> own,
            List<RecordSummary> contested) {}

    RecordMatching(List<JunitCase> tests, List<RecordSummary> summaries) {
        // Real records alone, so that adding a synthetic one changes no match.
        scenarios = Stream.concat(
                        summaries.stream()
                                .filter(summary -> !summary.synthetic() && !summary.judged())
                                .sorted(RecordSummary.BY_TIME)
                                .map(RecordSummary::scenario),
                        RecordScenario.STANDARD.stream())
                .distinct()
                .toList();
        List<Entry> all = tests.stream().map(this::enter).toList();
        all.forEach(entry -> entries.put(entry.test(), entry));
        summaries.stream()
                .filter(summary -> !summary.judged())
                .sorted(RecordSummary.BY_TIME)
                .forEach(summary -> give(summary, all));
    }

    /** Oldest first. */
    List<RecordSummary> own(JunitCase test) {
        return entry(test).own();
    }

    List<RecordSummary> contested(JunitCase test) {
        return entry(test).contested();
    }

    String tool(JunitCase test) {
        return entry(test).tool();
    }

    /** For a test with no record: the scenario that it names, or else its tool's first that no test names. */
    Optional<RecordScenario> scenario(JunitCase test) {
        Entry entry = entry(test);
        List<RecordScenario> ofTool = ofTool(entry.tool()).toList();
        return ofTool.stream()
                .filter(scenario -> names(entry.words(), scenario))
                .max(Comparator.comparingDouble(scenario -> fit(entry.words(), scenario)))
                .or(() -> ofTool.stream()
                        .filter(scenario -> entries.values().stream()
                                .noneMatch(
                                        other -> other.tool().equals(entry.tool()) && names(other.words(), scenario)))
                        .findFirst())
                .or(() -> ofTool.stream().findFirst());
    }

    private Entry entry(JunitCase test) {
        return requireNonNull(entries.get(test));
    }

    private Entry enter(JunitCase test) {
        List<String> words = NameStems.of(test.place() + " " + test.name());
        String tool = scenarios.stream()
                .map(RecordScenario::tool)
                .filter(name -> !name.isEmpty() && Collections.indexOfSubList(words, NameStems.of(name)) >= 0)
                .min(Comparator.comparingInt(name -> Collections.indexOfSubList(words, NameStems.of(name))))
                .orElse("");
        Set<String> distinct = Set.copyOf(words);
        boolean named = ofTool(tool).anyMatch(scenario -> names(distinct, scenario));
        return new Entry(test, tool, distinct, named, new ArrayList<>(), new ArrayList<>());
    }

    private Stream<RecordScenario> ofTool(String tool) {
        return scenarios.stream()
                .filter(scenario -> !tool.isEmpty() && scenario.tool().equals(tool));
    }

    private static void give(RecordSummary summary, List<Entry> all) {
        Comparator<Entry> likelihood = Comparator.<Entry>comparingDouble(entry -> fit(entry.words(), summary.scenario())
                        + OPERATION_WORD
                                * NameStems.of(summary.operation()).stream()
                                        .filter(entry.words()::contains)
                                        .count())
                .thenComparing(entry -> entry.test().duration().compareTo(summary.duration()) >= 0)
                .thenComparing(entry ->
                        entry.test().slot() != null && entry.test().slot().holds(summary.time()));
        List<Entry> able =
                all.stream().filter(entry -> mayHaveMade(entry, summary)).toList();
        able.stream().max(likelihood).ifPresent(best -> {
            List<Entry> equal = able.stream()
                    .filter(entry -> likelihood.compare(entry, best) == 0)
                    .toList();
            equal.forEach(entry -> (equal.size() == 1 ? entry.own() : entry.contested()).add(summary));
        });
    }

    private static boolean mayHaveMade(Entry entry, RecordSummary summary) {
        if (!entry.test().mayHaveRunAt(summary.time())
                || entry.tool().isEmpty()
                || !entry.tool().equals(summary.scenario().tool())) {
            return false;
        }
        if (summary.synthetic() && !summary.test().isEmpty()) {
            return summary.test().equals(entry.test().name());
        }
        return !entry.named() || summary.scenario().interaction().isEmpty() || names(entry.words(), summary.scenario());
    }

    /** The first word of an interaction's name is the one that sets it apart: manual, automatic, crud. */
    private static boolean names(Set<String> words, RecordScenario scenario) {
        return NameStems.of(scenario.interaction()).stream().limit(1).anyMatch(words::contains);
    }

    /** Each word counts for more than all those after it. */
    private static double fit(Set<String> words, RecordScenario scenario) {
        double fit = 0;
        double weight = 1;
        for (String word : NameStems.of(scenario.interaction())) {
            fit += words.contains(word) ? weight : 0;
            weight /= 2;
        }
        return fit;
    }
}
