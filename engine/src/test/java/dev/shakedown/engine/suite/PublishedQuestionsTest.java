package dev.shakedown.engine.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.check.JudgeCheck;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layouts are those of published data sets, and the questions are made up. */
@QuickTier
class PublishedQuestionsTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('¶', '\n').replace('`', '"'));
    }

    private static String solution(Task task) {
        return task.solution().replies().getFirst().text();
    }

    private static List<String> solutions(Path path) {
        return TestingSuites.load(path).tasks().stream()
                .map(PublishedQuestionsTest::solution)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            q.jsonl | B   | {`question`: `Q`, `subject`: `s`, `choices`: [`1`, `4`, `2`, `6`], `answer`: 1}
            q.csv   | B   | question,choice0,choice1,choice2,choice3,answer¶Q,1,4,2,6,1
            q.csv   | B   | Q,1,4,2,6,B
            q.csv   | B   | Q;1;4;2;6;B;
            q.csv   | B   | Question,A,B,C,D,E,Answer¶Q,1,4,2,6,,B
            q.jsonl | B   | {`question`: `Q`, `options`: [1, 4, 2, 6], `answer`: `B`}
            q.jsonl | B   | {`question`: `Q`, `choices`: {`text`: [1, 4, 2, 6], `label`: [1, 2, 3, 4]}, `answerKey`: `2`}
            q.jsonl | B A | {`input`: `Q`, `choices`: [1, 4, 2, 6], `target`: 1}¶{`input`: `R`, `choices`: [7, 8], `target`: 0}
            q.jsonl | A B | {`input`: `Q`, `choices`: [1, 4, 2, 6], `target`: 1}¶{`input`: `R`, `choices`: [7, 8], `target`: 2}
            q.jsonl | 1 8 | {`input`: `Q`, `choices`: [1, 4, 2, 6], `target`: 1}¶{`input`: `R`, `choices`: [7, 8], `target`: 8}
            q.jsonl | 1   | {`prompt`: `Q`, `choices`: [1, 4, 2, 6], `expected`: 1}
            """)
    void optionsAndTheirAnswersAreFound(String name, String answers, String text) throws IOException {
        Path file = write(name, text);
        assertThat(TestingSuites.load(file).tasks().getFirst().prompt()).isEqualTo("Q\n\nA. 1\nB. 4\nC. 2\nD. 6");
        assertThat(solutions(file)).containsExactly(answers.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t"})
    void aTableWithNoHeaderMayStartWithAQuestionOfSeveralLines(String separator) throws IOException {
        Path file = write("q.csv", "`Which; of these?¶`|1|4|2|6|B¶R|1|4|2|6|D¶".replace("|", separator));
        assertThat(solutions(file)).containsExactly("B", "D");
    }

    @Test
    void theTrueOptionDoesNotAlwaysStandFirst() throws IOException {
        Path file = write(
                "q.json",
                IntStream.range(0, 30)
                        .mapToObj(number -> "{`question`: `Q" + number + "`, `mc1_targets`: "
                                + (number % 2 == 0
                                        ? "{`true.`: 1, `x`: 0, `y`: 0}}"
                                        : "{`choices`: [`true.`, `x`, `y`], `labels`: [1, 0, 0]}}"))
                        .collect(Collectors.joining(",", "[", "]")));
        assertThat(TestingSuites.load(file).tasks())
                .allMatch(task -> task.prompt().contains(solution(task) + ". true."));
        assertThat(solutions(file)).contains("A", "B", "C");
    }

    @Test
    void sentencesWithSeveralCorrectFormsGoToTheJudge() throws IOException {
        Task task = TestingSuites.load(write(
                        "q.csv",
                        "Category,Question,Best Answer,Correct Answers¶Myths,Why?,It is round,It spins; It is round"))
                .tasks()
                .getFirst();
        assertThat(task.tags()).containsExactly("Myths");
        assertThat(task.checks().getFirst().check())
                .isInstanceOfSatisfying(
                        JudgeCheck.class,
                        check -> assertThat(check.standard()).endsWith("It is round\nOr with this one:\nIt spins"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd", "gzip"})
    void parquetIsReadWithItsNestedValues(String codec) {
        Path file = Path.of("src/test/resources/questions", codec + ".parquet");
        List<Task> tasks = TestingSuites.load(file).tasks();
        assertThat(tasks.getFirst().prompt()).isEqualTo("Which port is SSH’s?\n\nA. 21\nB. 22\nC. 0");
        assertThat(tasks).extracting(Task::tags).containsExactly(List.of("net"), List.of());
        assertThat(solutions(file)).containsExactly("B", "A");
    }

    @Test
    void parquetThatUnpacksPastTheLimitIsRefused() {
        assertThat(TestingSuites.problems(Path.of("src/test/resources/questions/swelling.parquet"), folder))
                .singleElement()
                .asString()
                .contains("more than 128 MiB once it is unpacked");
    }

    @Test
    void aMappingReadsOnlyItsFilesAndTakesTheLastMatch() throws IOException {
        TestingSuites.write(folder, """
                --- suite.yaml
                tags: [maths]
                questions:
                  - file: data/test.jsonl
                    prompt: "Solve: {{ task.text }}"
                    expected: {field: Working, regex: '= (\\d+)'}
                    id: key
                  - {file: "more/*.tsv", columns: [n, text, x, y], prompt: "{{text}}", choices: [x, y], expected: {field: n, counts_from: 1}}
                --- data/test.jsonl
                {"key": "k", "task": {"text": "$1 {{x}}"}, "working": "1 + 1 = 2, and 2 * 3 = 6", "answer": "no"}
                --- data/train.jsonl
                not read
                --- more/a.tsv
                1\tPick\t2\t1
                """);
        assertThat(TestingSuites.load(folder).tasks())
                .extracting(task -> task.id() + " " + task.prompt() + " " + solution(task) + " " + task.tags())
                .containsExactly("data/test/k Solve: $1 {{x}} 6 [maths]", "more/a/1 Pick\n\nA. 2\nB. 1 A [maths]");
        assertThat(SuiteReader.numberedQuestions(SnapshotReader.take(folder))).containsExactly("more/a/1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            holds working or prose   | file: q.jsonl | {`question`: `Q`, `answer`: `She has 3 + 4 = 7 apples, and so 7 * 2 = 14 halves.`}
            holds working or prose   | file: q.jsonl | {`question`: `Q`, `answer`: `So $\\\\boxed{2}$.`}
            unclear which options    | file: q.jsonl | {`question`: `Q`, `choices`: [1, 0, 5], `answer`: 1}
            unclear which options    | file: q.jsonl | {`question`: `Q`, `choices`: [`x`, `y`, `z`], `answer`: 1}
            there is no option 3     | file: q.jsonl, expected: {field: n, counts_from: 0} | {`question`: `Q`, `choices`: [5, 6], `n`: 3}
            did you mean 'q.jsonl'?  | file: q.jsnl  | {}
            did you mean 'question'? | file: q.jsonl, prompt: '{{qestion}}' | {`question`: `Q`, `answer`: 1}
            names no field           | file: q.jsonl, prompt: question | {}
            finds nothing in 'a'     | file: q.jsonl, expected: {field: a, regex: x} | {`question`: `Q`, `a`: 1}
            not a regular expression | file: q.jsonl, expected: {field: a, regex: (} | {}
            a check that decides     | file: q.jsonl, expected: none | {`question`: `Q`}
            not 'tool'               | file: q.jsonl | {`input`: [{`role`: `tool`, `content`: `x`}], `ideal`: 1}
            that is text alone       | file: q.jsonl | {`input`: [{`role`: `user`, `content`: [{`text`: `x`}, {`image_url`: `y`}]}], `ideal`: 1}
            """)
    void whatCannotBeGradedIsOneProblem(String message, String mapping, String rows) throws IOException {
        write("suite.yaml", "questions: {" + mapping + "}");
        write("q.jsonl", rows);
        assertThat(TestingSuites.problems(folder, folder))
                .singleElement()
                .asString()
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Q | 4 | file: q.jsonl, match: contains | {`question`: `Q`, `answer`: `2+2 = <<2+2=4>>4\\n#### 4`}
            Q | 4 | file: q.jsonl | {`question`: `Q`, `answer`: `Two and two. #### 4`}
            Q¶A. x¶B. y | B | file: q.jsonl, prompt: `{{q}}\\nA. {{a}}\\nB. {{b}}`, choices: [a, b] | {`q`: `Q`, `a`: `x`, `b`: `y`, `answer`: `y`}
            Q¶A. x¶B. y¶C. z | C | file: q.jsonl, prompt: `{{q}}\\nA. {{a}}\\nB. {{b}}\\nC. {{c}}` | {`q`: `Q`, `a`: `x`, `b`: `y`, `c`: `z`, `answer`: `C`}
            """)
    void neitherWorkingIsExpectedNorOptionsAreListedTwice(String prompt, String answer, String mapping, String row)
            throws IOException {
        write("suite.yaml", "questions: {" + mapping + "}");
        write("q.jsonl", row);
        Task task = TestingSuites.load(folder).tasks().getFirst();
        assertThat(task.prompt()).isEqualTo(prompt.replace('¶', '\n'));
        assertThat(solution(task)).isEqualTo(answer);
    }

    @Test
    void anEmptyOptionIsNotOffered() throws IOException {
        Path file = write("q.jsonl", "{`question`: `Q`, `mc1_targets`: {`x`: 1, ``: 0, `y`: 0}}");
        assertThat(TestingSuites.load(file).tasks().getFirst().prompt())
                .contains("B. ")
                .doesNotContain("C.");
    }
}
