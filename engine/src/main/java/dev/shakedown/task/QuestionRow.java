package dev.shakedown.task;

import dev.shakedown.check.LetteredOptions;
import dev.shakedown.check.QuestionMatch;
import dev.shakedown.core.Criterion;
import dev.shakedown.core.Environment;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Message;
import dev.shakedown.core.Solution;
import dev.shakedown.core.Task;
import dev.shakedown.solver.AnswerSolver;
import dev.shakedown.support.Hashes;
import dev.shakedown.support.Texts;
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
                asked,
                List.of(),
                tags,
                Map.of(),
                FileTree.EMPTY,
                null,
                Environment.NONE,
                new AnswerSolver(system),
                List.of(new Criterion("expected", true, match.check(accepted, prompt, choices))),
                answer.isEmpty()
                        ? null
                        : new Solution(Layout.SOLUTION, FileTree.EMPTY, List.of(Message.assistant(answer))),
                List.of(),
                () -> new Task.Fingerprint(
                        system.isEmpty() ? Hashes.hex("question", asked) : Hashes.hex("question", asked, system),
                        Hashes.hex(Texts.label(match), String.join("\0", accepted))));
    }
}
