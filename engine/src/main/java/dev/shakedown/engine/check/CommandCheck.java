package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Optional;

/** Runs a command, and looks at its exit code and its output. */
record CommandCheck(CheckCommand command, int exitCode, TextMatchers matchers) implements MachineCheck {
    static final CheckKind KIND = new CheckKind(
            List.of("command"),
            TextMatchers.keysAnd("exit_code", "timeout", "instance", "inside", "before_restart"),
            CommandCheck::read);

    private static Check read(InputNode node, CheckScope scope) {
        return new CommandCheck(
                        CheckCommand.read(node, "command", scope),
                        node.get("exit_code").integer(0, 255).orElse(0),
                        TextMatchers.read(node, scope))
                .placed(node, scope);
    }

    @Override
    public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
        Optional<String> obstacle = machine.withoutShell();
        if (obstacle.isPresent()) {
            return CheckVerdict.skip(obstacle.get());
        }
        MachineSession.Output output = command.run(machine, evidence, exitCode == MissingPrograms.EXIT_CODE);
        CheckVerdict verdict = output.exitCode() == exitCode
                ? matchers.check("the output", output.stdout(), evidence.variables())
                : CheckVerdict.fail("the command exited with " + output.exitCode() + ", not " + exitCode
                        + CheckCommand.printed(output));
        return Boolean.FALSE.equals(verdict.passed())
                ? CheckVerdict.fail(verdict.detail() + command.noteOnChecker(machine, output))
                : verdict;
    }

    @Override
    public Optional<String> checkedInstance() {
        return command.checkedInstance();
    }
}
