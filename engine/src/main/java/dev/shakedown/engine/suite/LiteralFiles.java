package dev.shakedown.engine.suite;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of a task's files are another tool's templates, in which no placeholder is filled. */
final class LiteralFiles {
    static final String LITERAL = "literal";
    static final String FILLED = "filled";

    private static final List<String> JINJA = List.of("j2", "jinja", "jinja2");
    private static final Pattern HELM_OBJECT = Pattern.compile("\\.(?:Values|Release|Chart)\\b");

    private final Predicate<String> literal;
    private final Predicate<String> filled;
    private final FileTree given;

    /** @param given the files that a trial starts with, among which a solution's chart may lie */
    LiteralFiles(InputNode task, FileTree given) {
        this.literal = patterns(task.get(LITERAL));
        this.filled = patterns(task.get(FILLED));
        this.given = given;
    }

    /** Reports the patterns that match none of the files, since a mistake in one would leave its file rewritten. */
    static void verify(InputNode task, Stream<FileTree> trees) {
        List<String> paths =
                trees.flatMap(tree -> tree.entries().keySet().stream()).toList();
        for (String key : List.of(LITERAL, FILLED)) {
            task.get(key).texts().stream()
                    .filter(glob -> PathPatterns.problem(glob).isEmpty()
                            && paths.stream().noneMatch(PathPatterns.matcher(glob)))
                    .forEach(glob -> task.get(key)
                            .problem("'" + glob + "' matches no file; write its path within files/ or solution/"));
        }
    }

    /** The paths of the literal files that filling would have changed. */
    static List<String> pathsLeftUnfilled(FileTree files, Map<String, ?> values) {
        return files.entries().entrySet().stream()
                .filter(file -> file.getValue().literal())
                .filter(file -> !Placeholders.fill(file.getValue().text(), values)
                        .equals(file.getValue().text()))
                .map(Map.Entry::getKey)
                .toList();
    }

    FileTree mark(FileTree files) {
        SortedMap<String, FileTree.Entry> marked = new TreeMap<>(files.entries());
        marked.replaceAll((path, file) -> !filled.test(path)
                        && (literal.test(path)
                                || JINJA.contains(SuiteLayout.extension(path))
                                || isHelmTemplate(path, files))
                ? file.asLiteral()
                : file);
        return new FileTree(marked);
    }

    private boolean isHelmTemplate(String path, FileTree files) {
        int folder = ("/" + path).indexOf("/templates/");
        if (folder < 0) {
            return false;
        }
        String chart = path.substring(0, folder) + "Chart.yaml";
        return files.get(chart).or(() -> given.get(chart)).isPresent()
                || HELM_OBJECT.matcher(files.get(path).orElseThrow().text()).find();
    }

    private static Predicate<String> patterns(InputNode node) {
        List<Predicate<String>> matchers = new ArrayList<>();
        for (String glob : node.texts()) {
            PathPatterns.problem(glob).ifPresentOrElse(node::problem, () -> matchers.add(PathPatterns.matcher(glob)));
        }
        return path -> matchers.stream().anyMatch(matcher -> matcher.test(path));
    }
}
