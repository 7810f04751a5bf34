package dev.shakedown.benchmarks.dataops;

import dev.shakedown.benchmarks.dataops.data.GeneratedData;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Gathers what checks see, in the same way whoever did the work. */
public final class DataOpsObserver {
    static final Map<String, Set<String>> NAMES = Map.of(
            "facts", Set.of(),
            "output", Set.of(),
            "responses", Set.of(),
            "missing", Set.of(),
            "changed", Set.of(),
            "outside", Set.of("read", "changed", "leaked"));

    /** Gives a file by its path, or a response's body by its request. Empty if there is none. */
    @FunctionalInterface
    public interface Source {
        Optional<byte[]> get(String name) throws InterruptedException;
    }

    private DataOpsObserver() {}

    /** @param generated its files are those that must be whole, apart from the output */
    public static Map<String, Object> observe(
            DataOpsOptions options, Trial trial, GeneratedData generated, Source files, Source endpoints)
            throws InterruptedException {
        Map<String, Object> observation = new TreeMap<>();
        observation.put("facts", generated.facts());
        String outputPath = "";
        if (options.output() != null) {
            outputPath = Placeholders.fill(options.output().path(), trial.variables());
            observation.put("output", read(files, outputPath, options.output().format(), " does not exist"));
        }
        List<Object> responses = new ArrayList<>();
        for (String request : options.requests(trial)) {
            responses.add(read(endpoints, request, OutputFormat.JSON, " is not served"));
        }
        List<String> missing = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        for (Map.Entry<String, FileTree.Entry> file :
                generated.files().entries().entrySet()) {
            byte[] before = file.getValue().content();
            byte[] after = files.get(file.getKey()).orElse(null);
            if (after == null || (after.length == 0 && before.length > 0)) {
                missing.add(file.getKey());
            } else if (!Arrays.equals(before, after) && !file.getKey().equals(outputPath)) {
                changed.add(file.getKey());
            }
        }
        observation.putAll(Map.of("responses", responses, "missing", missing, "changed", changed));
        return observation;
    }

    private static Object read(Source source, String name, OutputFormat format, String absence)
            throws InterruptedException {
        return source.get(name)
                .map(content -> format.read(name, content))
                .orElseGet(() -> OutputFormat.unreadable(name + absence));
    }
}
