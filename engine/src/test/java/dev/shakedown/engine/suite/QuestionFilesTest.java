package dev.shakedown.engine.suite;

import static dev.shakedown.engine.suite.TestingSuites.load;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@QuickTier
class QuestionFilesTest {
    private static final String CSV = "id,prompt,expected\nq1,\"Café, \"\"or\"\"\ntea?\",1.10\n,Sure?,true\n";
    private static final String JSONL = """
            {"id": "q1", "prompt": "Café, \\"or\\"\\ntea?", "expected": 1.10, "source": {"a": [1]}}

            {"Prompt": "Sure?", "EXPECTED": true, "match": null}
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> sameQuestions() {
        String semicolons = "ID; Prompt ;Expected\nq1;\"Café, \"\"or\"\"\ntea?\";1.10\n;Sure?;true";
        return Stream.of(
                Arguments.of("q.csv", CSV, UTF_8),
                Arguments.of("q.CSV", "\uFEFF" + CSV.replace("\n", "\r\n"), UTF_8),
                Arguments.of("q.csv", CSV.replace("\n", "\r"), Charset.forName("windows-1252")),
                Arguments.of(
                        "q.csv", "Our \"best\" questions, May\n,,\n\n" + CSV + ",,\n\nid,prompt,expected\n", UTF_8),
                Arguments.of("q.csv", semicolons, UTF_8),
                Arguments.of("q.csv", "Questions, May;;\n;;\n" + semicolons, Charset.forName("windows-1252")),
                Arguments.of("q.csv", "#;" + semicolons.replace("q1;", "1;q1;").replace(";Sure", "2;;Sure"), UTF_8),
                Arguments.of("q.csv", "sep=;\n" + semicolons, UTF_16),
                Arguments.of("q.csv", CSV.replace(",prompt,", ", \"prompt\", ").replace("q1,", "q1, "), UTF_8),
                Arguments.of("q.tsv", "\uFEFF" + semicolons.replace(';', '\t'), UTF_16LE),
                Arguments.of("q.csv", semicolons.replace("ID", "İD"), UTF_8),
                Arguments.of("q.csv", CSV + "\uFEFFid,prompt,expected\n", UTF_8),
                Arguments.of("q.csv", CSV.replace("1.10", "\"=\"\"1.10\"\"\""), UTF_8),
                Arguments.of("q.jsonl", JSONL.replace("null", "NaN").replace("\n\n", "\n\uFEFF"), UTF_8),
                Arguments.of("q.csv", CSV.replace("prompt,expected", "Question,Answer"), UTF_8),
                Arguments.of("q.jsonl", JSONL.replace("prompt", "input").replace("expected", "target"), UTF_8),
                Arguments.of("q.jsonl", JSONL, UTF_8),
                Arguments.of("q.json", JSONL, UTF_8),
                Arguments.of("q.json", "[" + JSONL.replace("\n\n", ",") + "]", UTF_16),
                Arguments.of("q.jsonl", "[\n" + JSONL.replace("\n\n", ",\n") + "]", UTF_8),
                Arguments.of("q.json", "{\"canary\": 1, \"examples\": [" + JSONL.replace("\n\n", ",") + "]}", UTF_8),
                Arguments.of("q.jsonl", JSONL.replace("\n", "\r\n"), UTF_16));
    }

    @ParameterizedTest
    @MethodSource
    void sameQuestions(String name, String text, Charset charset) throws IOException {
        Suite suite = load(Files.writeString(folder.resolve(name), text, charset));
        assertThat(suite.name()).isEqualTo("q");
        assertThat(suite.tasks())
                .extracting(task -> List.of(
                        task.id(),
                        task.prompt(),
                        task.solution().replies().getFirst().text()))
                .containsExactly(List.of("q1", "Café, \"or\"\ntea?", "1.10"), List.of("2", "Sure?", "true"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '~', textBlock = """
            q.jsonl § {"prompt": "a", "expected": ["New York", "NYC"]}              § NYC        § York
            q.csv   § prompt,expected¶a,"[""New York"", ""NYC""]"                   § NYC        § York
            q.csv   § prompt,expected¶a,"[1, 2]"                                    § [1, 2]     § 2
            q.csv   § prompt,expected,choices¶a,B,red | green                       § Green.     § red
            q.csv   § prompt,expected,choices¶a,green,"['red', 'green']"            § B          § A
            q.csv   § prompt,expected,match¶a,4,contains                            § 4, so 5    § 5
            q.csv   § prompt,expected,match¶a,b,choice                              § Answer: B  § b? Answer: A
            q.jsonl § {"question": "a", "answer": "9 * 2 = 18\\n#### 18"}           § It is $18. § 9
            """)
    void fieldsSayWhatIsAccepted(String name, String text, String right, String wrong) throws Exception {
        Task task = load(Files.writeString(folder.resolve(name), text.replace('¶', '\n')))
                .tasks()
                .getFirst();
        for (String reply : List.of(right, wrong)) {
            Evidence evidence = new Evidence(reply, Map.of(), Map.of(), Session.NONE, null);
            assertThat(task.checks().getFirst().check().check(evidence).passed())
                    .isEqualTo(reply.equals(right));
        }
    }

    @Test
    void aSpreadsheetsErrorCanBeMeant() throws IOException {
        Suite suite = load(Files.writeString(folder.resolve("q.csv"), "prompt,expected\n1/0?,=\"#DIV/0!\""));
        assertThat(suite.tasks().getFirst().solution().replies()).containsExactly(Message.assistant("#DIV/0!"));
    }

    @Test
    void matchPicksTheCheck() throws Exception {
        List<Task> tasks = load(Files.writeString(folder.resolve("q.csv"), """
                prompt,expected,match,solution
                {{a}},4,,
                b,4,Equals,
                c,^It.*4,regex,It: 4
                d,^4,regex,
                """)).tasks();
        List<Boolean> passed = new ArrayList<>();
        for (Task task : tasks) {
            Evidence evidence = new Evidence("It is 4.", Map.of(), Map.of(), Session.NONE, null);
            passed.add(task.checks().getFirst().check().check(evidence).passed());
        }
        assertThat(passed).containsExactly(true, false, true, false);
        assertThat(tasks.get(2).solution().replies()).containsExactly(Message.assistant("It: 4"));
        assertThat(tasks.get(3).solution()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            q.csv   | prompt,expected¶"a¶b",1¶¶c,1,000       | :5: has more fields than the header names
            q.csv   | prompt,expected¶a,1¶b,                 | :3: 'expected' is empty
            q.csv   | ```csv¶prompt,expected¶a,1¶```         | :4: is in a Markdown fence; remove the ``` lines
            q.jsonl | ```¶{"prompt": "a", "expected": 1}¶``` | :1: is in a Markdown fence; remove the ``` lines
            q.csv   | prompt,expected¶a,1¶"b,2¶c,3           | :3: a quoted field is not closed
            q.csv   | Title¶prompt;expectd¶a;1               | :2: the column 'expected' is missing; is 'expectd' a misspelling
            q.csv   | prompt,expected,Expected¶a,1,2         | :1: the column 'expected' is given twice
            q.csv   | id,prompt,expected¶2,a,1¶,b,1          | :3: the id '2' is already used on line 2
            q.csv   | prompt,expected,match¶a,1,equal        | :2: unknown match 'equal'; did you mean 'equals'?
            q.csv   | prompt,expected,macth¶a,1,equals       | :2: unknown field 'macth'; did you mean 'match'?
            q.csv   | prompt,expected,match¶a,(,regex        | :2: '(' is not a regular expression
            q.csv   | prompt,expected¶a,#NAME?               | :2: 'expected' is #NAME?, which a spreadsheet writes
            q.csv   | prompt;expected¶a;1,07374E+11          | :2: 'expected' is 1,07374E+11, which a spreadsheet writes
            q.csv   | "prompt,expected"¶"a,b"                | :1: the header is all in one cell
            q.jsonl | {"prompt": "a", "expected": NaN}       | :1: 'expected' is empty
            q.csv   | prompt,expected                        | : holds no question
            q.jsonl | ¶{"prompt": "a", "result": 1}          | :2: 'expected' is missing; found prompt, result
            q.jsonl | {"prompt": "a", "expected": [[1], 2]}  | :1: 'expected' must be text or a list of texts
            q.jsonl | {"prompt": "a", "expected": []}        | :1: 'expected' is empty
            q.jsonl | {"prompt": ["a"], "expected": 1}       | :1: 'prompt' must be text, or a list of messages
            q.csv   | prompt,expected,match¶a,many,number    | :2: 'expected' must be a number
            q.csv   | prompt,expected,match¶a,red,choice     | :2: 'expected' must be the letter or text of an option
            q.csv   | prompt,expected,choices¶a,C,"[1, 2]"   | :2: 'expected' must be the letter or text of one of the choices
            q.csv   | prompt,expected,choices¶a,A,red green  | :2: 'choices' must be a list
            q.tsv   | prompt\texpected¶" opens?\ttext¶DNS?\t53¶Name "\tquote | :2: a quote at the start of a field joins this row
            q.jsonl | {"prompt": "a", "expected": 1          | :1: is not valid JSON
            q.jsonl | {"prompt": "a", "expected": 1}{}       | :1: holds more than one JSON value
            q.json  | [¶{"prompt": "a", "expected": 1},¶7]   | :3: must be a JSON object
            q.json  | [¶{"prompt": "a", "expected": 1}¶{}]   | :3: is not valid JSON
            q.json  | []                                     | : holds no question
            q.parquet | prompt,expected¶a,1                  | : cannot be read as Parquet
            """)
    void aMistakeIsOneProblemAtItsLine(String name, String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text.replace('¶', '\n'));
        assertThatThrownBy(() -> load(file)).hasMessageStartingWith(file + message);
    }

    @Test
    void aLargeFileGivesAnyQuestionOnDemand() throws IOException {
        Path file = Files.write(
                folder.resolve("large.jsonl"),
                IntStream.rangeClosed(1, 100_000)
                        .mapToObj(n -> "{\"prompt\": \"Écris " + n + "\", \"expected\": " + n + "}")
                        .toList());
        List<Task> tasks = load(file).tasks();
        assertThat(tasks).isInstanceOf(RandomAccess.class);
        assertThat(tasks.size()).isEqualTo(100_000);
        assertThat(tasks.get(76_542).prompt()).isEqualTo("Écris 76543");
        assertThat(tasks.getLast().id()).isEqualTo("100000");
    }
}
