package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs a script with the answer on its standard input, and looks at its exit code and its output. */
record CommandCheck(String script, int exitCode, Duration timeout, TextMatchers matchers) implements MachineCheck {
    static final CheckKind KIND = new CheckKind(
            List.of("command"), TextMatchers.keysAnd("exit_code", "timeout", "instance"), CommandCheck::read);

    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

    /** Text that means the same to a shell inside any quotes and outside them. */
    private static final Pattern INERT = Pattern.compile("[\\w./:@%+=-]+");

    private static Check read(InputNode node, CheckScope scope) {
        InputNode command = node.get("command");
        scope.requireMachine(command, "command");
        Optional<String> script = command.required().text();
        if (script.filter(String::isBlank).isPresent()) {
            command.problem("'command' is empty");
        }
        for (String name : scope.placeholders(script.orElse(""))) {
            if (!scope.variables().getOrDefault(name, List.of()).stream()
                    .allMatch(value -> INERT.matcher(value.toString()).matches())) {
                command.problem("a value of {{" + name + "}} would be read as shell syntax; write \"$VAR_" + name
                        + "\" instead");
            }
        }
        return new CommandCheck(
                        script.orElse(""),
                        node.get("exit_code").integer(0, 255).orElse(0),
                        node.get("timeout").duration().orElse(DEFAULT_TIMEOUT),
                        TextMatchers.read(node, scope))
                .placed(node, scope);
    }

    @Override
    public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
        Optional<String> obstacle = machine.withoutShell();
        if (obstacle.isPresent()) {
            return CheckVerdict.skip(obstacle.get());
        }
        Map<String, Object> variables = evidence.variables();
        String filled = Placeholders.fill(script, variables);
        MachineSession.Output output;
        try {
            output = machine.run(
                    MissingPrograms.preamble(machine) + exports(variables) + filled, evidence.answer(), timeout);
        } catch (TrialFault fault) {
            MachineSession.Output partial = fault.output();
            if (partial == null) {
                throw fault;
            }
            // A loop that waits for a missing program to succeed never ends.
            MissingPrograms.reject(machine, filled, partial);
            throw new TrialFault(fault.failure().reworded(fault.failure().reason() + printed(partial)));
        }
        if (exitCode != MissingPrograms.EXIT_CODE) {
            MissingPrograms.reject(machine, filled, output);
        }
        if (output.exitCode() == exitCode) {
            return matchers.check("the output", output.stdout(), variables);
        }
        return CheckVerdict.fail(
                "the command exited with " + output.exitCode() + ", not " + exitCode + printed(output));
    }

    private static String printed(MachineSession.Output output) {
        String printed = (output.stdout() + output.stderr()).strip();
        return "; it printed " + (printed.isEmpty() ? "nothing" : ShownValues.value(printed));
    }

    /** On the script's first line, so that the shell's line numbers stay right. */
    private static String exports(Map<String, Object> variables) {
        StringBuilder exports = new StringBuilder();
        new TreeMap<>(variables)
                .forEach((name, value) ->
                        exports.append("export VAR_" + name + "=" + Texts.shellWord(value.toString()) + "; "));
        return exports.toString();
    }
}
