package dev.shakedown.engine.check;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The shell text of a check. It gets the answer on its standard input.
 *
 * @param inside as in {@link CheckShell}
 */
record CheckCommand(String script, Duration timeout, boolean inside) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

    /** Text that means the same to a shell inside any quotes and outside them. */
    private static final Pattern INERT = Pattern.compile("[\\w./:@%+=-]+");

    private static final Pattern USES_HIDDEN = Pattern.compile("\\$\\{?HIDDEN\\b");

    private static final Pattern USES_HOME =
            Pattern.compile("(?<![\\w=])~/|\\$\\{?HOME\\b|\\bgit config\\b.*--global|\\bpip3? .*--user");

    /** In a script or its output: signs that it is about the system's programs, and does not merely use them. */
    private static final Pattern ABOUT_PROGRAMS = Pattern.compile(
            "--version\\b|\\b(?:command -v|which|apt(?:-get)?) |(?:-[efxL]|stat|ls|cmp|sum) +/(?:usr/)?(?:s?bin|lib)/"
                    + "|Read-only file system|error while loading shared libraries");

    /** @param key the one that holds the text */
    static CheckCommand read(InputNode check, String key, CheckScope scope) {
        InputNode node = check.get(key);
        scope.requireMachine(node, key);
        Optional<String> text = node.required().text();
        if (text.filter(String::isBlank).isPresent()) {
            node.problem("'" + key + "' is empty");
        }
        String script = text.orElse("");
        for (String name : scope.placeholders(script)) {
            if (!scope.variables().getOrDefault(name, List.of()).stream()
                    .allMatch(value -> INERT.matcher(value.toString()).matches())) {
                node.problem("a value of {{" + name + "}} would be read as shell syntax; write \"$VAR_" + name
                        + "\" instead");
            }
        }
        boolean inside = check.get("inside").flag().orElse(false);
        Environment environment = scope.environment();
        if (USES_HIDDEN.matcher(script).find() && !script.contains("HIDDEN=")) {
            if (inside) {
                node.problem("a check with 'inside: true' runs within the model's reach, so it has no $HIDDEN");
            } else if (environment != null && environment.offersMachine() && !environment.offersHidden()) {
                node.problem("this environment has no $HIDDEN; a sandbox, a container and an Incus container do");
            }
        }
        return new CheckCommand(script, check.get("timeout").duration().orElse(DEFAULT_TIMEOUT), inside);
    }

    /** As in {@link Check#checkedInstance}. */
    Optional<String> checkedInstance() {
        return inside ? Optional.empty() : Optional.of("");
    }

    /**
     * @param mayLackProgram whether the check expects to call a program that is missing
     * @throws TrialFault blaming the model if it passes a limit, or the task if it calls a program that is missing
     */
    MachineSession.Output run(MachineSession machine, Evidence evidence, boolean mayLackProgram)
            throws InterruptedException {
        String filled = Placeholders.fill(script, evidence.variables());
        CheckShell shell = new CheckShell(machine, inside);
        String whole = MissingPrograms.preamble(shell) + ScriptVariables.exports(evidence.variables()) + filled;
        MachineSession.Output output;
        try {
            output = shell.run(whole, evidence.answer(), timeout);
        } catch (TrialFault fault) {
            MachineSession.Output partial = fault.output();
            if (partial == null) {
                throw fault;
            }
            // A loop that waits for a missing program to succeed never ends.
            MissingPrograms.reject(shell, filled, partial);
            throw new TrialFault(fault.failure().reworded(fault.failure().reason() + printed(partial)));
        }
        if (!mayLackProgram) {
            MissingPrograms.reject(shell, filled, output);
        }
        return output;
    }

    /** What to add to a failure that may come from where the command ran, and not from the contestant's work. */
    String noteOnChecker(MachineSession machine, MachineSession.Output output) {
        boolean mayMatter = USES_HOME.matcher(script).find()
                || (!machine.hasFixedPrograms()
                        && ABOUT_PROGRAMS
                                .matcher(script + "\n" + output.stderr())
                                .find());
        return mayMatter
                        && !inside
                        && machine.hasChecker()
                        && !USES_HIDDEN.matcher(script).find()
                ? ". The check ran with the checker's programs and home; if it is about the model's, give it 'inside: true'"
                : "";
    }

    /** The end of a sentence about a command. */
    static String printed(MachineSession.Output output) {
        String printed = (output.stdout() + output.stderr()).strip();
        return "; it printed " + (printed.isEmpty() ? "nothing" : ShownValues.value(printed));
    }
}
