package dev.shakedown.engine.check;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ToolCallLog;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a task's checks may refer to.
 *
 * @param environment null when the task names one that does not exist, which has been reported already
 * @param variables for each variable in scope, values that stand for all that it can take
 * @param complete false when a problem that has been reported already hides some of the variables
 * @param logsCalls whether the solver keeps a {@link ToolCallLog}
 */
public record CheckScope(
        @Nullable Environment environment, Map<String, List<Object>> variables, boolean complete, boolean logsCalls) {
    /** What expressions may read beside the answer and the variables, as in {@link Environment#observables}. */
    Map<String, Set<String>> observables() {
        Map<String, Set<String>> names = new HashMap<>(environment == null ? Map.of() : environment.observables());
        if (logsCalls) {
            names.put(ToolCallLog.NAME, Set.of());
        }
        return names;
    }

    /** The names of the placeholders in a text. {@code ${{ name }}} is another tool's syntax, unless it is declared. */
    public List<String> placeholders(String text) {
        return Placeholders.PATTERN
                .matcher(text)
                .results()
                .filter(match -> variables.containsKey(match.group(1)) || !text.startsWith("$", match.start() - 1))
                .map(match -> match.group(1))
                .toList();
    }

    /** A problem for each undeclared placeholder in a text. Without variables, braces are only text. */
    public List<String> undeclared(String text) {
        return placeholders(text).stream()
                .filter(name -> !variables.isEmpty() && !variables.containsKey(name))
                .map(name -> "{{" + name + "}} is not a variable" + Texts.suggest(name, variables.keySet())
                        + " (to keep it as text, write {{{{" + name + "}}}})")
                .toList();
    }

    /** Reports the undeclared placeholders anywhere in a value. */
    public void verifyPlaceholders(InputNode node) {
        if (node.isMapping()) {
            node.entries().forEach((key, value) -> {
                undeclared(key).forEach(value::problem);
                verifyPlaceholders(value);
            });
        } else if (node.isList()) {
            node.list().forEach(this::verifyPlaceholders);
        } else {
            node.text().ifPresent(text -> undeclared(text).forEach(node::problem));
        }
    }

    /** A text as it may read in a trial. Empty if it has undeclared placeholders, which are reported apart. */
    List<String> examples(String text) {
        if (!complete || !undeclared(text).isEmpty()) {
            return List.of();
        }
        int most = variables.values().stream().mapToInt(List::size).max().orElse(1);
        return IntStream.range(0, most)
                .mapToObj(index -> Placeholders.fill(text, example(index)))
                .distinct()
                .toList();
    }

    Map<String, Object> example(int index) {
        Map<String, Object> values = new HashMap<>();
        variables.forEach((name, examples) -> values.put(name, examples.get(index % examples.size())));
        return values;
    }

    void requireMachine(InputNode node, String kind) {
        if (environment != null && !environment.offersMachine()) {
            node.problem("a " + kind + " check needs an environment with files and a shell, such as 'sandbox'");
        }
    }
}
