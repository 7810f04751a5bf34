package dev.shakedown.engine.suite;

import java.util.List;
import java.util.Locale;

/** The names that mean something in a suite's folder. */
final class SuiteLayout {
    static final String SUITE = "suite.yaml";
    static final String TASK = "task.yaml";
    static final String PROMPT = "prompt.md";
    static final String FILES = "files";
    static final String ENVIRONMENT = "environment";
    static final String HIDDEN = "hidden";
    static final String SOLUTION = "solution";
    static final String RIGHT = "right";
    static final String WRONG = "wrong";

    private SuiteLayout() {}

    static boolean isQuestionFile(String path) {
        return List.of("jsonl", "ndjson", "csv", "tsv").contains(extension(path));
    }

    /** JSON and Parquet files are often something else, so in a folder they count only when named, or when alone. */
    static boolean mayHoldQuestions(String path) {
        return isQuestionFile(path) || List.of("json", "parquet").contains(extension(path));
    }

    static String extension(String path) {
        return path.substring(Math.min(path.length(), stem(path).length() + 1)).toLowerCase(Locale.ROOT);
    }

    /** The path without its extension. */
    static String stem(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The folder that holds the path, or "" at the top. */
    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static boolean isWithin(String path, String folder) {
        return folder.isEmpty() || path.equals(folder) || path.startsWith(folder + "/");
    }

    /** The ids that a task's {@code needs} may mean, best first: a task beside it, or an id in the suite. */
    static List<String> needed(String task, String needs) {
        String folder = parent(task);
        return folder.isEmpty() ? List.of(needs) : List.of(folder + "/" + needs, needs);
    }
}
