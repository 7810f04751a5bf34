package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.LetteredOptions;
import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;

/**
 * One row of a question file.
 *
 * @param system empty if it has none
 * @param solution empty unless it differs from what is expected
 */
record QuestionRow(
        String id,
        String prompt,
        String system,
        String solution,
        List<String> accepted,
        List<String> choices,
        List<String> tags,
        QuestionMatch match) {
    Task asTask(String suite) {
        String asked = choices.isEmpty() ? prompt : prompt + "\n\n" + new LetteredOptions(choices).listing();
        String answer = solution.isEmpty() && match != QuestionMatch.REGEX ? accepted.getFirst() : solution;
        return new Task(
                suite,
                id,
                List.of(asked),
                List.of(),
                tags,
                Map.of(),
                FileTree.EMPTY,
                FileTree.EMPTY,
                null,
                Environment.NONE,
                new AnswerSolver(system),
                List.of(new Criterion("expected", true, match.check(accepted, prompt, choices))),
                answer.isEmpty()
                        ? null
                        : new Solution(SuiteLayout.SOLUTION, FileTree.EMPTY, List.of(Message.assistant(answer))),
                List.of(),
                () -> new Task.Fingerprint(
                        system.isEmpty() ? Hashes.hex("question", asked) : Hashes.hex("question", asked, system),
                        Hashes.hex(Texts.label(match), String.join("\0", accepted))),
                Task.NO_ENVIRONMENT);
    }
}
