package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.LetteredOptions;
import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One row of a question file.
 *
 * @param system empty if it has none
 * @param solution empty unless it differs from what is expected
 * @param accepted empty if only the suite's checks grade it
 * @param earlier as in {@link ChatPrompt}
 * @param values of the fields that the suite's checks use
 */
record QuestionRow(
        String id,
        String prompt,
        String system,
        String solution,
        List<String> accepted,
        List<String> choices,
        List<String> tags,
        List<String> earlier,
        List<String> values,
        QuestionMatch match) {
    Task asTask(String suite, SharedChecks shared) {
        String asked = choices.isEmpty() ? prompt : prompt + "\n\n" + new LetteredOptions(choices).listing();
        String answer = solution.isEmpty() && match != QuestionMatch.REGEX && !accepted.isEmpty()
                ? accepted.getFirst()
                : solution;
        Map<String, Object> fields = shared.named(values);
        Map<String, Task.Variable> variables = new TreeMap<>();
        fields.forEach((name, value) -> variables.put(name, random -> value));
        UnaryOperator<String> literal = variables.isEmpty() ? UnaryOperator.identity() : Placeholders::escape;
        List<Criterion> checks = new ArrayList<>(shared.checksOf(fields));
        if (!accepted.isEmpty()) {
            checks.addFirst(new Criterion(SharedChecks.EXPECTED, true, match.check(accepted, prompt, choices)));
        }
        return new Task(
                suite,
                id,
                List.of(literal.apply(asked)),
                List.of(),
                shared.tags().isEmpty()
                        ? tags
                        : Stream.concat(tags.stream(), shared.tags().stream())
                                .distinct()
                                .toList(),
                variables,
                FileTree.EMPTY,
                FileTree.EMPTY,
                null,
                Environment.NONE,
                new AnswerSolver(opening()),
                checks,
                answer.isEmpty()
                        ? null
                        : new Solution(
                                SuiteLayout.SOLUTION,
                                FileTree.EMPTY,
                                List.of(Message.assistant(literal.apply(answer)))),
                List.of(),
                () -> new Task.Fingerprint(problemHash(asked), checksHash(shared)),
                Task.NO_ENVIRONMENT);
    }

    private List<Message> opening() {
        List<Message> messages = new ArrayList<>();
        if (!system.isEmpty()) {
            messages.add(Message.system(system));
        }
        for (int turn = 0; turn < earlier.size(); turn++) {
            messages.add(turn % 2 == 0 ? Message.user(earlier.get(turn)) : Message.assistant(earlier.get(turn)));
        }
        return messages;
    }

    private String problemHash(String asked) {
        String hash = system.isEmpty() ? Hashes.hex("question", asked) : Hashes.hex("question", asked, system);
        return earlier.isEmpty() ? hash : Hashes.hex(hash, TaskFingerprinter.of(earlier));
    }

    private String checksHash(SharedChecks shared) {
        String hash = Hashes.hex(Texts.label(match), String.join("\0", accepted));
        return shared.hash().isEmpty() ? hash : Hashes.hex(hash, shared.hash(), TaskFingerprinter.of(values));
    }
}
