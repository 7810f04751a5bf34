package dev.shakedown.engine.suite;

import java.util.ArrayList;
import java.util.List;

/**
 * What a suite's folder holds.
 *
 * @param tasks the ids of its task folders, in order
 */
record SuiteContents(List<String> tasks, List<String> questionFiles) {
    static SuiteContents of(SnapshotFolder root) {
        SuiteContents contents = new SuiteContents(new ArrayList<>(), new ArrayList<>());
        contents.scan(root, "");
        if (contents.tasks.isEmpty() && contents.questionFiles.isEmpty()) {
            List<String> others = root.paths().stream()
                    .filter(path -> SuiteLayout.mayHoldQuestions(path) && !path.matches("(.*/)?[_.].*"))
                    .toList();
            // Beside Parquet files, JSON describes the set.
            List<String> parquet = others.stream()
                    .filter(path -> SuiteLayout.extension(path).equals("parquet"))
                    .toList();
            contents.questionFiles.addAll(parquet.isEmpty() ? others : parquet);
        }
        return contents;
    }

    private void scan(SnapshotFolder folder, String prefix) {
        for (String name : folder.children()) {
            if (!folder.has(name)) {
                SnapshotFolder child = folder.under(name);
                if (child.has(SuiteLayout.TASK)) {
                    tasks.add(prefix + name);
                    rejectMisspelt(
                            child,
                            SuiteLayout.PROMPT,
                            SuiteLayout.FILES,
                            SuiteLayout.HIDDEN,
                            SuiteLayout.SOLUTION,
                            SuiteLayout.RIGHT,
                            SuiteLayout.WRONG);
                } else if (!name.startsWith("_") && !name.startsWith(".")) {
                    scanGroup(child, prefix + name + "/");
                }
            } else if (SuiteLayout.isQuestionFile(name)) {
                questionFiles.add(prefix + name);
            }
        }
        rejectMisspelt(folder, SuiteLayout.SUITE, SuiteLayout.TASK);
    }

    private void scanGroup(SnapshotFolder folder, String prefix) {
        List<String> children = folder.children();
        if (folder.has(SuiteLayout.SUITE)) {
            folder.problem(SuiteLayout.SUITE, 0, "suites do not nest; name this folder itself to run it");
        } else if (children.contains(SuiteLayout.PROMPT) || children.contains(SuiteLayout.SOLUTION)) {
            if (!rejectMisspelt(folder, SuiteLayout.TASK)) {
                folder.problem("", 0, "looks like a task, but has no " + SuiteLayout.TASK);
            }
        } else {
            scan(folder, prefix);
        }
    }

    /** A file that was meant to count and is passed over would change a result without a word. */
    private static boolean rejectMisspelt(SnapshotFolder folder, String... names) {
        boolean found = false;
        List<String> children = folder.children();
        for (String name : names) {
            for (String child : children.contains(name) ? List.<String>of() : children) {
                if (NearMisses.isMisspelling(child, name) || child.equalsIgnoreCase(name + ".txt")) {
                    folder.problem(child, 0, "is not read under this name; did you mean '" + name + "'?");
                    found = true;
                }
            }
        }
        return found;
    }
}
