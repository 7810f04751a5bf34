package dev.shakedown.benchmarks.incident;

import dev.shakedown.runtime.session.GuestFixture;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Runs an estate's scripts for one trial. Each gets the variables, the function {@code eventually}, and {@code set -e}. */
record EstateScripts(GuestSession session, Map<String, Object> variables) {
    private static final String FUNCTIONS = JarResources.text(EstateScripts.class, "functions.sh") + "\n";
    private static final Duration TIME_LIMIT = Duration.ofMinutes(15);
    private static final int LONGEST_REASON = 400;
    private static final String FAILED = "failed ";
    private static final String END = "end";

    /** The definitions that a script needs before it. */
    static String functionsFor(String script) {
        return script.contains("eventually") || script.contains("fail ") ? FUNCTIONS : "";
    }

    /**
     * Runs them on the estate, in order.
     *
     * @throws TrialFault blaming the task if one fails
     */
    void setUp(Map<String, String> scripts) throws InterruptedException {
        Map<String, String> failures;
        try {
            failures = failures(List.of(scripts), session.run(batch(List.of(scripts)), "", TIME_LIMIT))
                    .getFirst();
        } catch (TrialFault fault) {
            throw GuestFixture.blamingTheTask(fault);
        }
        if (!failures.isEmpty()) {
            Map.Entry<String, String> first = failures.entrySet().iterator().next();
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, first.getKey() + " failed: " + first.getValue());
        }
    }

    /** Runs it on the estate, and gives the reason if it fails. */
    Optional<String> attempt(String script) throws InterruptedException {
        if (script.isBlank()) {
            return Optional.empty();
        }
        List<Map<String, String>> one = List.of(Map.of("", script));
        return failures(one, session.run(batch(one), "", TIME_LIMIT)).getFirst().values().stream()
                .findFirst();
    }

    /**
     * Runs them in the checker, out of the contestant's reach.
     *
     * @param patient false if the trial has already failed, so that no verdict can depend on a long wait
     * @return for each group, why each script that failed did so
     */
    List<Map<String, String>> check(List<Map<String, String>> groups, boolean patient) throws InterruptedException {
        return failures(groups, session.runCheck((patient ? "" : "PATIENCE=2\n") + batch(groups), "", TIME_LIMIT));
    }

    /** For each running service, a text that changes when it is restarted. */
    Map<String, String> services(Estate estate) throws InterruptedException {
        Map<String, String> services = new TreeMap<>();
        if (!estate.services().isBlank()) {
            session.run(preamble() + Placeholders.fill(estate.services(), variables), "", TIME_LIMIT)
                    .stdout()
                    .lines()
                    .map(line -> line.strip().split("\\s+", 2))
                    .filter(words -> words.length == 2)
                    .forEach(words -> services.put(words[0], words[1]));
        }
        return services;
    }

    /** One command for all, since starting one costs more than most scripts. Output goes to a file, which a daemon may keep open. */
    private String batch(List<Map<String, String>> groups) {
        StringBuilder batch = new StringBuilder(preamble());
        int position = 0;
        for (Map<String, String> group : groups) {
            for (String script : group.values()) {
                batch.append("""
                        said=$(mktemp) && exec 8>"$said" 9<"$said" && rm "$said"
                        (set -e; eval %s) >&8 2>&1 </dev/null 8>&- 9<&-
                        code=$?
                        [ $code = 0 ] || echo "%s%d $(tail -c %d <&9 | tr '\\r\\n' '  ') (exit code $code)"
                        """.formatted(
                        Texts.shellWord(Placeholders.fill(script, variables)), FAILED, position++, LONGEST_REASON));
            }
        }
        return batch + "echo " + END;
    }

    private String preamble() {
        return FUNCTIONS + ScriptVariables.exports(variables);
    }

    private static List<Map<String, String>> failures(List<Map<String, String>> groups, MachineSession.Output output) {
        List<String> lines = output.stdout().lines().toList();
        if (!lines.contains(END)) {
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    "the estate's scripts were killed. "
                            + Texts.abridge(output.stderr().strip(), LONGEST_REASON));
        }
        List<Map<String, String>> failures = new ArrayList<>();
        int position = 0;
        for (Map<String, String> group : groups) {
            Map<String, String> own = new LinkedHashMap<>();
            for (String name : group.keySet()) {
                String mark = FAILED + position++ + " ";
                lines.stream()
                        .filter(line -> line.startsWith(mark))
                        .findFirst()
                        .ifPresent(line -> own.put(
                                name,
                                line.substring(mark.length())
                                        .replaceFirst("(?<=\\S)\\s+\\(exit code \\d+\\)$", "")
                                        .strip()));
            }
            failures.add(own);
        }
        return failures;
    }
}
