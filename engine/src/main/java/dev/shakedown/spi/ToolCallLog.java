package dev.shakedown.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A trial's calls to tools, in the order in which they began. Checks read it. Thread-safe. */
public final class ToolCallLog {
    /** Its name among what checks read. */
    public static final String NAME = "calls";

    private final List<Map<String, Object>> calls = new ArrayList<>();

    /** A call whose result is empty until it has ended. */
    @FunctionalInterface
    public interface OpenCall {
        void end(String result, boolean error);
    }

    public synchronized OpenCall begin(String tool, Map<String, Object> arguments) {
        int place = calls.size();
        calls.add(entry(tool, arguments, "", false));
        return (result, error) -> replace(place, entry(tool, arguments, result, error));
    }

    /** As plain JSON values. */
    public synchronized List<Map<String, Object>> calls() {
        return List.copyOf(calls);
    }

    private synchronized void replace(int place, Map<String, Object> entry) {
        calls.set(place, entry);
    }

    private static Map<String, Object> entry(String tool, Map<String, Object> arguments, String result, boolean error) {
        return new TreeMap<>(Map.of("tool", tool, "arguments", arguments, "result", result, "error", error));
    }
}
