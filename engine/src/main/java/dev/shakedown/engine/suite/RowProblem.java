package dev.shakedown.engine.suite;

/** Why a row of a question file cannot be read any further. */
final class RowProblem extends RuntimeException {
    RowProblem(String message) {
        super(message, null, false, false);
    }

    void report(QuestionRows rows, int line) {
        rows.problem(line, String.valueOf(getMessage()));
    }
}
