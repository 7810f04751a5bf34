package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Runs one sweep in peace and again through faults, kills and restarts of its database, and compares the two. */
record SoakScenario(Path root, WorkloadRunner runner, IntUnaryOperator scaled) {
    private static final long SEED = 1;
    private static final int KILLS = 20;
    private static final Set<Integer> RESTART_BEFORE_KILL = Set.of(6, 13);
    private static final double FAULT_RATE = 0.1;

    List<ResultRow> run() throws IOException, InterruptedException {
        List<SoakCase> cases = cases();
        System.err.println(
                ShakedownHarness.NAME + ": " + cases.size() + " trials undisturbed, then with " + KILLS + " kills");
        SoakedSweep calm = new SoakedSweep(root, runner.freshFolder(), cases);
        try (SoakProvider provider = new SoakProvider(SEED, 0)) {
            provider.release();
            calm.start(provider);
            calm.finish();
        }
        Set<Path> expectedFiles = LeakSearch.files(calm.folder());
        expectedFiles.removeIf(file -> file.startsWith(SoakedSweep.TEMPORARY) && file.getNameCount() > 1);
        List<JsonNode> expected = calm.trials();
        requireAsScripted(cases, expected);

        SoakedSweep rough = new SoakedSweep(root, runner.freshFolder(), cases);
        int requests;
        int faults;
        try (SoakProvider provider = new SoakProvider(SEED, FAULT_RATE)) {
            disturb(rough, provider, cases.size());
            provider.release();
            rough.finish();
            requests = provider.requests();
            faults = provider.faults();
        }
        Set<Path> files = LeakSearch.files(rough.folder());
        files.removeAll(expectedFiles);
        List<ResultRow> leaks = List.of(
                none("Processes left", LeakSearch.processes()),
                none("Sockets left", LeakSearch.sockets()),
                none("Files left", files));

        Map<String, List<String>> grades = grades(rough.trials());
        Map<String, List<String>> expectedGrades = grades(expected);
        List<ResultRow> rows = new ArrayList<>(List.of(
                count("Trials", cases.size()),
                count("Requests that the provider failed", faults),
                none(
                        "Trials without exactly one result",
                        expectedGrades.keySet().stream()
                                .filter(trial ->
                                        grades.getOrDefault(trial, List.of()).size() != 1)
                                .toList()),
                none(
                        "Grades unlike the undisturbed run's",
                        grades.entrySet().stream()
                                .filter(trial -> !trial.getValue().equals(expectedGrades.get(trial.getKey())))
                                .toList()),
                count("Requests missing from the ledger", Math.max(0, requests - rough.callsOnRecord()))
                        .atMost(0)));
        rows.addAll(leaks);
        return rows;
    }

    private List<SoakCase> cases() {
        List<SoakCase> cases = new ArrayList<>();
        for (SoakCase.Kind kind : SoakCase.Kind.values()) {
            int count = switch (kind) {
                case QUESTION -> 2000;
                case TERRAFORM, SHELL -> 16;
                case DATAOPS -> 8;
            };
            int first = kind == SoakCase.Kind.QUESTION ? 0 : 1;
            IntStream.range(0, scaled.applyAsInt(count)).forEach(index -> cases.add(new SoakCase(kind, first + index)));
        }
        return cases;
    }

    /** Kills at random points of the sweep's progress, and every fourth time at a random point of the start-up. */
    private static void disturb(SoakedSweep sweep, SoakProvider provider, int trials)
            throws IOException, InterruptedException {
        Random random = new Random(SEED);
        int[] points = random.ints(KILLS, 0, trials).sorted().toArray();
        long startUpMillis = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            int point = points[kill];
            int requestsBefore = provider.requests();
            long begun = System.nanoTime();
            sweep.start(provider);
            if (kill % 4 == 3) {
                Thread.sleep((long) (random.nextDouble() * startUpMillis));
            } else {
                sweep.await("a request", () -> provider.requests() > requestsBefore);
                startUpMillis = (System.nanoTime() - begun) / 1_000_000;
                if (RESTART_BEFORE_KILL.contains(kill)) {
                    sweep.restartDatabase(kill % 2 == 0 ? "KILL" : "INT");
                    int sent = provider.requests();
                    sweep.await("work to go on", () -> provider.requests() > sent || provider.answered() >= trials - 1);
                }
                sweep.await("a reply to " + point + " cases", () -> provider.answered() >= point);
                Thread.sleep(random.nextInt(100));
            }
            sweep.kill();
            System.err.println("Kill " + (kill + 1) + ", with " + provider.answered() + " cases answered");
        }
        sweep.start(provider);
    }

    /** Two runs that agree prove nothing if both skipped or botched the same trials. */
    private static void requireAsScripted(List<SoakCase> cases, List<JsonNode> trials) throws IOException {
        Map<String, Long> scripted = cases.stream()
                .collect(Collectors.groupingBy(
                        each -> each.suite() + (each.answeredRightly() ? " passed" : " failed"),
                        Collectors.counting()));
        Map<String, Long> stored = trials.stream()
                .collect(Collectors.groupingBy(
                        trial -> trial.required("suite").asString() + " "
                                + trial.required("status").asString(),
                        Collectors.counting()));
        if (!stored.equals(scripted)) {
            throw new IOException("The undisturbed run stored " + stored + ", not " + scripted + ".");
        }
    }

    private static Map<String, List<String>> grades(List<JsonNode> trials) {
        return trials.stream()
                .collect(Collectors.groupingBy(
                        trial -> trial.required("suite").asString() + "/"
                                + trial.required("task").asString(),
                        Collectors.mapping(
                                trial -> trial.required("status") + " " + trial.required("scores") + " in "
                                        + trial.required("turns") + " turns",
                                Collectors.toList())));
    }

    private static ResultRow none(String measure, Collection<?> found) {
        found.stream().limit(20).forEach(each -> System.err.println(measure + ": " + each));
        return count(measure, found.size()).atMost(0);
    }

    private static ResultRow count(String measure, double value) {
        return ResultRow.of(measure, "%,.0f", Map.of(ShakedownHarness.NAME, value));
    }
}
