package dev.shakedown.engine.check;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script that reports results as lines: {@code PASS name}, {@code FAIL name: why} and {@code SCORE 0.5}. Its exit
 * code says only whether it ran to its end. A script may print the contestant's text, so a repeated line can only lower
 * the grade.
 */
record ScriptCheck(CheckCommand command) implements MachineCheck {
    static final CheckKind KIND = new CheckKind(
            List.of("script"), List.of("timeout", "instance", "inside", "before_restart"), ScriptCheck::read);

    private static final Pattern REPORT = Pattern.compile("(?s)(PASS|FAIL|SCORE)(?:[:\\s]++(.*))?");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
    private static final int MOST_RESULTS = 200;
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_DETAIL = 600;

    /** Its first half holds the first failure whole. */
    private static final int LONGEST_SUM = 1_800;

    /** Only the contestant's processes and its use of memory bring SIGKILL, and neither may turn a failure into an error. */
    private static final Set<Integer> KILLED = Set.of(128 + 9, 128 + 15);

    private static Check read(InputNode node, CheckScope scope) {
        return new ScriptCheck(CheckCommand.read(node, "script", scope)).placed(node, scope);
    }

    @Override
    public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
        Optional<String> obstacle = machine.withoutShell();
        if (obstacle.isPresent()) {
            return CheckVerdict.skip(obstacle.get());
        }
        MachineSession.Output output = command.run(machine, evidence, false);
        if (KILLED.contains(output.exitCode())) {
            return CheckVerdict.fail("the script was killed" + CheckCommand.printed(output));
        }
        if (output.exitCode() != 0) {
            throw broken("exited with " + output.exitCode() + ", and must exit with 0 even when a result is FAIL"
                    + CheckCommand.printed(output));
        }
        Map<String, CheckVerdict> results = new LinkedHashMap<>();
        Double score = null;
        for (String line : output.stdout().lines().toList()) {
            Matcher report = REPORT.matcher(line.stripTrailing());
            if (!report.matches()) {
                continue;
            }
            String rest = requireNonNullElse(report.group(2), "");
            if (report.group(1).equals("SCORE")) {
                score = Math.min(score(rest), requireNonNullElse(score, 1.0));
            } else {
                add(results, report.group(1).equals("PASS"), rest);
            }
        }
        if (results.isEmpty() && score == null) {
            throw broken("printed no line that starts with PASS, FAIL or SCORE" + CheckCommand.printed(output));
        }
        return sum(results, score);
    }

    private static void add(Map<String, CheckVerdict> results, boolean passed, String text) {
        String[] words = text.split(":\\s", 2);
        String name = words[0].isBlank() ? "result" : Texts.abridge(words[0].strip(), LONGEST_NAME);
        String detail = words.length == 1 ? "" : Texts.abridge(words[1].strip(), LONGEST_DETAIL);
        results.merge(
                name,
                new CheckVerdict(passed, null, detail),
                (first, second) -> Boolean.TRUE.equals(first.passed()) && !passed ? second : first);
        if (results.size() > MOST_RESULTS) {
            throw broken("reported more than " + MOST_RESULTS + " results");
        }
    }

    private static double score(String text) {
        if (!NUMBER.matcher(text).matches() || Double.parseDouble(text) > 1) {
            throw broken("gave the score " + ShownValues.value(text) + ", which is not a number from 0 to 1");
        }
        return Double.parseDouble(text);
    }

    /** With a score alone, only full marks pass. */
    private static CheckVerdict sum(Map<String, CheckVerdict> results, @Nullable Double score) {
        if (results.isEmpty()) {
            return new CheckVerdict(
                    score != null && score == 1,
                    score,
                    "the score is " + score + (score != null && score == 1 ? "" : ", where 1 was expected"));
        }
        List<String> failed = results.entrySet().stream()
                .filter(result -> Boolean.FALSE.equals(result.getValue().passed()))
                .map(result -> result.getKey()
                        + (result.getValue().detail().isEmpty()
                                ? ""
                                : " (" + result.getValue().detail() + ")"))
                .toList();
        String detail = (results.size() - failed.size()) + " of " + Texts.count(results.size(), "result") + " passed"
                + (failed.isEmpty() ? "" : "; failed: " + String.join(", ", failed));
        return new CheckVerdict(failed.isEmpty(), score, Texts.abridge(detail, LONGEST_SUM)).withParts(results);
    }

    private static TrialFault broken(String what) {
        return new TrialFault(FailureCause.BROKEN_CHECK, "the script " + what);
    }

    @Override
    public boolean hasParts() {
        return true;
    }

    @Override
    public Optional<String> checkedInstance() {
        return command.checkedInstance();
    }
}
