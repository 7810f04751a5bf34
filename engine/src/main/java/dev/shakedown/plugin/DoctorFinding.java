package dev.shakedown.plugin;

import java.util.Map;
import java.util.stream.Collectors;

/**
 * The state of one thing that Shakedown needs.
 *
 * @param fix what to do about it; empty when all is well
 */
public record DoctorFinding(String name, State state, String detail, String fix) {
    public enum State {
        OK,
        /** Only some kinds of task need it. */
        WARNING,
        /** A sweep of the shipped suites cannot run without it. */
        MISSING
    }

    public static DoctorFinding ok(String name, String detail) {
        return new DoctorFinding(name, State.OK, detail, "");
    }

    /** All is well, and these are the versions, by the name of each tool. */
    public static DoctorFinding ok(String name, Map<String, String> versions) {
        return ok(
                name,
                versions.entrySet().stream()
                        .map(version -> version.getKey() + " " + version.getValue())
                        .collect(Collectors.joining(", ")));
    }

    public static DoctorFinding warning(String name, String detail) {
        return new DoctorFinding(name, State.WARNING, detail, "");
    }

    /** @param problem an error's message, whose first sentence says what is wrong and whose rest says what to do */
    public static DoctorFinding missing(String name, String problem) {
        String[] parts = problem.split(problem.contains("\n") ? "\n" : "(?<=\\.) ", 2);
        return new DoctorFinding(name, State.MISSING, parts[0], parts.length > 1 ? parts[1] : "");
    }
}
