package dev.shakedown.benchmarks.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.engine.suite.SnapshotFolder;
import dev.shakedown.engine.suite.VariableGenerator;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small system of real software, with what can go wrong in it. Its texts are scripts, but for the briefing.
 *
 * @param files laid over the root folder before {@code setup} runs
 * @param hidden holds {@code traffic.py}
 * @param conceal runs once all faults are planted
 * @param services prints each running service's name, and then what changes when it is restarted
 * @param definition all that was written, for a task's hash
 */
record Estate(
        String name,
        String briefing,
        EstateImage image,
        Map<String, VariableGenerator> variables,
        FileTree files,
        FileTree hidden,
        String setup,
        String conceal,
        String ready,
        String services,
        String scheduledJobs,
        String restart,
        Obligations obligations,
        Map<String, Fault> faults,
        Map<String, Fault> noise,
        List<Object> definition) {
    static final String SIZE = "size";

    private static final String SETTINGS = "estate.yaml";
    private static final String TRAFFIC = "traffic.py";

    /** @param shared what all estates of the library start from */
    static Optional<Estate> read(String name, SnapshotFolder folder, SnapshotFolder shared, ContainerHost host) {
        if (!folder.has(SETTINGS)) {
            folder.problem("", 0, "has no " + SETTINGS);
        }
        return folder.yaml(SETTINGS).map(own -> {
            InputNode inherited = shared.yaml(SETTINGS).orElse(own.like(null));
            return read(name, folder, shared, List.of(own, inherited), host);
        });
    }

    private static Estate read(
            String name, SnapshotFolder folder, SnapshotFolder shared, List<InputNode> written, ContainerHost host) {
        written.forEach(node -> node.allow(
                "briefing",
                "variables",
                "setup",
                "conceal",
                "ready",
                "services",
                "scheduled_jobs",
                "restart",
                "promises",
                "safeguards",
                AllowedChanges.KEY));
        InputNode merged = written.getFirst().over(written.getLast());
        Map<String, VariableGenerator> variables = VariableGenerator.readAll(
                written.getFirst().get("variables"), written.getLast().get("variables"));
        if (variables.containsKey(SIZE)) {
            merged.get("variables").problem("the variable '" + SIZE + "' comes from the level; name yours otherwise");
        }
        Map<String, List<Object>> examples = VariableGenerator.examples(variables);
        examples.put(SIZE, List.of(1L));
        CheckScope scope = new CheckScope(null, examples, true, false);
        scope.verifyPlaceholders(merged);

        Function<String, FileTree> layered =
                part -> runnable(shared.under(part)).with(runnable(folder.under(part)));
        FileTree context = layered.apply("environment");
        FileTree files = layered.apply("files");
        FileTree hidden = layered.apply("hidden");
        if (hidden.get(TRAFFIC).isEmpty()) {
            folder.problem("", 0, "has no hidden/" + TRAFFIC + ", which plays the estate's users");
        }
        Function<String, String> script = key -> merged.get(key).text().orElse("");
        Stream.of("briefing", "setup", "restart").forEach(key -> merged.get(key).required());
        Map<String, Fault> faults = faults(folder.under("faults"), false, scope);
        Map<String, Fault> noise = faults(shared.under("noise"), true, scope);
        noise.putAll(faults(folder.under("noise"), true, scope));
        warnOfIdleExclusions(
                Stream.concat(faults.values().stream(), noise.values().stream()).toList(), folder);
        return new Estate(
                name,
                script.apply("briefing").strip(),
                EstateImage.of(context, host, problem -> folder.problem("environment", 0, problem)),
                variables,
                files,
                hidden,
                script.apply("setup"),
                script.apply("conceal"),
                script.apply("ready"),
                script.apply("services"),
                script.apply("scheduled_jobs"),
                script.apply("restart"),
                Obligations.read(written, scope),
                faults,
                noise,
                List.of(written.stream().map(Estate::withoutGrading).toList(), context, files, hidden));
    }

    /** Scripts run however their editor saved them, and whatever their mode. */
    private static FileTree runnable(SnapshotFolder folder) {
        SortedMap<String, FileTree.Entry> entries = new TreeMap<>(folder.files().entries());
        entries.replaceAll((path, file) ->
                path.endsWith(".sh") || Stream.of("#!", "\uFEFF#!").anyMatch(file.text()::startsWith)
                        ? new FileTree.Entry(folder.text(path).orElse("").getBytes(UTF_8), 0755, file.modified())
                        : file);
        return new FileTree(entries);
    }

    private static Map<String, @Nullable Object> withoutGrading(InputNode settings) {
        Map<String, @Nullable Object> values = settings.values();
        values.remove(AllowedChanges.KEY);
        return values;
    }

    private static void warnOfIdleExclusions(List<Fault> all, SnapshotFolder folder) {
        for (Fault fault : all) {
            fault.excludes().stream()
                    .filter(word -> all.stream()
                            .noneMatch(other -> !other.equals(fault)
                                    && (other.name().equals(word)
                                            || other.excludes().contains(word))))
                    .forEach(word -> folder.problems()
                            .warn(
                                    fault.definition().file(),
                                    "'" + word + "' excludes nothing: no other fault has that name or word"));
        }
    }

    private static Map<String, Fault> faults(SnapshotFolder folder, boolean noise, CheckScope scope) {
        Map<String, Fault> faults = new TreeMap<>();
        for (String path : folder.paths()) {
            String name = path.replaceFirst("\\.ya?ml$", "");
            if (name.equals(path) || !name.matches("[\\w./-]+")) {
                folder.problem(path, 0, "must be named with letters, digits and hyphens, as in disk-full.yaml");
            } else {
                folder.yaml(path)
                        .ifPresent(node -> faults.put(
                                name, noise ? Fault.readNoise(name, node, scope) : Fault.read(name, node, scope)));
            }
        }
        return faults;
    }
}
