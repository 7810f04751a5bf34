package dev.shakedown.util.input;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with the input, so that the user sees all of it at once. */
public final class InputProblems {
    private static final int MOST_SHOWN = 100;

    private record Problem(String file, int line, String message) {
        String text() {
            return file + (line > 0 ? ":" + line : "") + ": " + message;
        }
    }

    private final Set<Problem> found = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** @param line counts from 1; 0 stands for the whole file */
    public void add(String file, int line, String message) {
        found.add(new Problem(file, line, message));
    }

    public void addAll(InputProblems others) {
        found.addAll(others.found);
    }

    /** Notes what the user should know of, but which stops nothing. */
    public void warn(String file, String message) {
        warnings.add(file + ": " + message);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public int size() {
        return found.size();
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    /** @throws UserError that lists the problems, if there are any */
    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new UserError(describe());
        }
    }

    public String describe() {
        List<String> lines = found.stream()
                .sorted(Comparator.comparing(Problem::file).thenComparingInt(Problem::line))
                .limit(MOST_SHOWN)
                .map(Problem::text)
                .toList();
        if (lines.size() == 1) {
            return lines.getFirst();
        }
        String rest = found.size() > MOST_SHOWN ? "\n  and " + (found.size() - MOST_SHOWN) + " more" : "";
        return Texts.count(found.size(), "problem") + ":\n  " + String.join("\n  ", lines) + rest;
    }
}
