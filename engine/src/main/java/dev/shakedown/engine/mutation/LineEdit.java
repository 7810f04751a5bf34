package dev.shakedown.engine.mutation;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some lines of a text, replaced by others.
 *
 * @param to the index after the last line that goes
 */
record LineEdit(MutationKind kind, List<String> lines, int from, int to, List<String> replacement) {
    private static final int CONTEXT = 2;

    String apply() {
        return Stream.of(lines.subList(0, from), replacement, lines.subList(to, lines.size()))
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"));
    }

    /** @param replies gives the solution in which the text is this edited one */
    Mutant in(String file, MutationKind reportedAs, Function<String, List<Message>> replies) {
        List<String> diff = new ArrayList<>(List.of("@@ line " + (from + 1)));
        lines.subList(Math.max(0, from - CONTEXT), from).forEach(line -> diff.add(" " + line));
        lines.subList(from, to).forEach(line -> diff.add("-" + line));
        replacement.forEach(line -> diff.add("+" + line));
        lines.subList(to, Math.min(lines.size(), to + CONTEXT)).forEach(line -> diff.add(" " + line));
        while (diff.getLast().equals(" ")) {
            diff.removeLast();
        }
        return new Mutant(reportedAs, file, lines.get(from), diff, () -> replies.apply(apply()));
    }
}
