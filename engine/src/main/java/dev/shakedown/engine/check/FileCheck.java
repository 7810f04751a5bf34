package dev.shakedown.engine.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Optional;

/** Asks whether a file exists, and what it holds. */
record FileCheck(String path, boolean exists, TextMatchers matchers) implements MachineCheck {
    static final CheckKind KIND = new CheckKind(
            List.of("file"), TextMatchers.keysAnd("exists", "instance", "before_restart"), FileCheck::read);

    private static Check read(InputNode node, CheckScope scope) {
        InputNode file = node.get("file");
        scope.requireMachine(file, "file");
        Optional<String> path = file.required().text();
        if (path.filter(FileCheck::isOutside).isPresent()) {
            file.problem("'file' must be a path within the working folder, such as out/report.txt");
        }
        FileCheck check =
                new FileCheck(path.orElse(""), node.get("exists").flag().orElse(true), TextMatchers.read(node, scope));
        if (!check.exists && !check.matchers.rules().isEmpty()) {
            node.get("exists").problem("a file that must not exist has no text to match");
        }
        return check.placed(node, scope);
    }

    private static boolean isOutside(String path) {
        return path.isBlank() || path.startsWith("/") || ("/" + path + "/").contains("/../");
    }

    @Override
    public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
        String name = Placeholders.fill(path, evidence.variables());
        Optional<String> text = machine.read(name).map(bytes -> new String(bytes, UTF_8));
        if (text.isEmpty()) {
            return exists
                    ? CheckVerdict.fail(name + " does not exist, or is not a regular file, where one was expected")
                    : ShownValues.pass(name + " does not exist");
        }
        return exists
                ? matchers.check(name, text.get(), evidence.variables())
                : CheckVerdict.fail(ShownValues.mismatch(name, "exists, but must not", text.get()));
    }
}
