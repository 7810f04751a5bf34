package dev.shakedown.engine.suite;

import static dev.shakedown.engine.suite.TestingSuites.load;
import static dev.shakedown.engine.suite.TestingSuites.problems;
import static dev.shakedown.engine.suite.TestingSuites.write;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class SuiteReaderTest {
    private static final String PLAIN = "prompt: Say it.\nchecks: [{contains: it}]\n";

    @TempDir
    Path folder;

    @Test
    void tasksInheritTheSuitesDefaults() throws IOException {
        Suite suite = load(write(folder, """
                --- suite.yaml
                description: A few tasks.
                environment: {type: lab, size: 1, inputs: {a: 1}}
                tags: shared
                variables: {id: {hex: 4}}
                checks: [{name: polite, contains: please}]
                --- a/task.yaml
                environment: {inputs: {b: 2}}
                variables: {id: {integer: [7, 7]}}
                checks: [{name: short, regex: '^.{0,9}$', decides: no}]
                --- a/prompt.md
                Use {{id}} and ${{ github }}.
                --- a/files/data.csv
                not,questions
                --- group/b/task.yaml
                prompt: B
                environment: none
                tags: [own]
                --- group/c/task.yaml
                prompt: C
                environment: lab
                solver: answer
                --- more.csv
                prompt,expected
                1+1?,2
                """));
        assertThat(suite.description()).isEqualTo("A few tasks.");
        assertThat(suite.tasks()).extracting(Task::id).containsExactly("a", "group/b", "group/c", "more/1");
        Task first = suite.tasks().getFirst();
        assertThat(first.prompt()).isEqualTo("Use {{id}} and ${{ github }}.");
        assertThat(first.environment())
                .isEqualTo(
                        new TestingSuites.Lab(Map.of("type", "lab", "size", 1L, "inputs", Map.of("a", 1L, "b", 2L))));
        assertThat(first.solver()).isSameAs(TestingSuites.LAB_SOLVER);
        assertThat(first.variables().get("id").draw(new SplittableRandom(1))).isEqualTo(7L);
        assertThat(first.checks()).extracting(Criterion::name).containsExactly("short", "polite");
        assertThat(first.checks()).extracting(Criterion::decides).containsExactly(false, true);
        assertThat(first.files().entries()).containsOnlyKeys("data.csv");
        assertThat(first.tags()).containsExactly("shared");
        assertThat(suite.tasks().get(1).environment()).isSameAs(Environment.NONE);
        assertThat(suite.tasks().get(1).tags()).containsExactly("own");
        assertThat(suite.tasks().get(2).environment())
                .isEqualTo(new TestingSuites.Lab(Map.of("type", "lab", "size", 1L, "inputs", Map.of("a", 1L))));
        assertThat(suite.tasks().get(2).solver()).isInstanceOf(AnswerSolver.class);
    }

    @Test
    void everyProblemIsReportedOnceWithItsPlace() throws IOException {
        write(folder, """
                --- a/task.yaml
                promt: A
                environment: lba
                solver: tinker
                checks:
                  - file: x
                --- b/task.yaml
                needs: aa
                prompt: '{{fromA}}'
                variables: {n: nmae}
                chekcs: [{contains: x}]
                --- c/task.yaml
                variables: {app: name}
                checks: [{file: x}, {contains: x, decides: maybe}]
                --- c/prompt.md
                First line.
                Use {{ap}}.
                --- c/solutions/main.tf
                --- d/task.yml
                --- e/task.yaml
                prompt: [
                --- f/task.yaml
                needs: e
                prompt: F
                solver: tinker
                checks: [{contains: x, decides: false}]
                --- f/wrong/main.tf
                """);
        assertThat(problems(folder, folder))
                .containsExactly(
                        "a/task.yaml:1: unknown key 'promt'; did you mean 'prompt'?",
                        "a/task.yaml:2: unknown environment 'lba'; did you mean 'lab'?",
                        "b/task.yaml:1: there is no task 'aa' in this suite; did you mean 'a'?",
                        "b/task.yaml:3: unknown generator 'nmae'; did you mean 'name'?",
                        "b/task.yaml:4: unknown key 'chekcs'; did you mean 'checks'?",
                        "c/prompt.md:2: {{ap}} is not a variable; did you mean 'app'? (to keep it as text, write {{{{ap}}}})",
                        "c/solutions: is not read under this name; did you mean 'solution'?",
                        "c/task.yaml:2: a file check needs an environment with files and a shell, such as 'sandbox'",
                        "c/task.yaml:2: 'decides' must be true or false, not 'maybe'",
                        "d/task.yml: is not read under this name; did you mean 'task.yaml'?",
                        "e/task.yaml:2: is not valid YAML: it ends before a bracket or a quote is closed",
                        "f/task.yaml:3: the solver 'tinker' needs the environment 'lab', not 'none'",
                        "f/task.yaml:4: a task needs at least one check that decides whether it passed",
                        "f/wrong/main.tf: each wrong solution needs its own folder, as in wrong/NAME/main.tf");
    }

    @Test
    void aNeededTaskMustHaveASolutionAndNoCircle() throws IOException {
        write(folder, """
                --- suite.yaml
                %s
                --- a/task.yaml
                {needs: b, solution: it}
                --- b/task.yaml
                {needs: a, solution: it}
                --- c/task.yaml
                variables: {x: name}
                --- d/task.yaml
                needs: c
                variables: {x: word}
                """.formatted(PLAIN));
        assertThat(problems(folder, folder))
                .containsExactly(
                        "b/task.yaml:1: tasks need each other in a circle: a -> b -> a",
                        "d/task.yaml:1: the task 'c' has no solution to start from",
                        "d/task.yaml:2: 'x' is drawn in another way by a task that this one needs");
    }

    @Test
    void aSuitesCheckCanBeForTheTasksWithATag() throws IOException {
        String files = """
                --- suite.yaml
                prompt: Say it.
                checks:
                  - {name: everywhere, contains: it}
                  - {name: polite, contains: please, for_tags: [%s]}
                --- a/task.yaml
                tags: [formal]
                --- b/task.yaml
                tags: [short]
                """;
        assertThat(load(write(folder, files.formatted("formal"))).tasks())
                .extracting(task -> task.checks().size())
                .containsExactly(2, 1);

        write(folder, files.formatted("formel"));
        assertThat(problems(folder, folder)).singleElement().asString().contains("no task has the tag 'formel'");
    }

    @Test
    void aCheckForTagsIsRefusedBesideMappedQuestions() throws IOException {
        write(folder, """
                --- suite.yaml
                questions: {file: rows.jsonl}
                checks: [{contains: please, for_tags: [formal]}]
                --- rows.jsonl
                {"prompt": "Ask for tea.", "expected": "tea", "tags": ["formal"]}
                """);
        assertThat(problems(folder, folder)).singleElement().asString().contains("'for_tags' is for task folders");
    }

    @Test
    void solutionsAreFilesOrWordsOrTurns() throws IOException {
        write(folder, """
                --- a/task.yaml
                %s
                wrong: [no, 1.10]
                --- a/solution/README.md
                ```sh
                ```
                --- a/solution/old.tf
                --- a/wrong/said/reply.md
                I will not.
                --- a/wrong/turns/replies.yaml
                - text: Looking.
                  calls: [{tool: shell, arguments: {command: ls}}]
                - Done.
                """.formatted(PLAIN));
        Files.writeString(folder.resolve("a/solution/main.tf"), "# é\r\n", UTF_16);
        Task task = load(folder).tasks().getFirst();
        assertThat(task.solution().files().get("main.tf").orElseThrow().text()).isEqualTo("# é\n");
        assertThat(task.solution().replies()).containsExactly(Message.assistant("""
                File: README.md
                ````
                ```sh
                ```
                ````

                File: main.tf
                ```
                # é
                ```

                File: old.tf
                ```
                ```"""));
        assertThat(task.wrong()).extracting(Solution::name).containsExactly("1", "2", "said", "turns");
        assertThat(task.wrong())
                .extracting(wrong -> wrong.replies().getLast().text())
                .containsExactly("no", "1.10", "I will not.\n", "Done.");
        assertThat(task.wrong().getLast().replies().getFirst().parts())
                .containsExactly(
                        new MessagePart.Text("Looking."),
                        new MessagePart.ToolCall("call_1_2", "shell", "{\"command\":\"ls\"}"));
    }

    @Test
    void hashesFollowMeaningAndKeepTheProblemApartFromTheChecks() throws IOException {
        Task base = version("prompt: A\nenvironment: lab\nchecks: [{name: n, contains: x}]", "one");
        Task respelt =
                version("# Hi\nchecks: [{contains: 'x', name: n}]\nenvironment: {type: lab}\nprompt: 'A'", "one");
        Task otherCheck = version("prompt: A\nenvironment: lab\nchecks: [{name: n, contains: y}]", "one");
        Task otherFile = version("prompt: A\nenvironment: lab\nchecks: [{name: n, contains: x}]", "two");
        assertThat(base.problemHash())
                .isEqualTo(respelt.problemHash())
                .isEqualTo(otherCheck.problemHash())
                .isNotEqualTo(otherFile.problemHash());
        assertThat(base.checksHash())
                .isEqualTo(respelt.checksHash())
                .isEqualTo(otherFile.checksHash())
                .isNotEqualTo(otherCheck.checksHash());
    }

    private Task version(String yaml, String file) throws IOException {
        return load(write(folder, "--- a/task.yaml\n" + yaml + "\n--- a/files/x\n" + file))
                .tasks()
                .getFirst();
    }

    @Test
    void generatorsKeepToTheirShapes() throws IOException {
        Map<String, Task.Variable> variables = load(write(folder, "--- a/task.yaml\n" + PLAIN + """
                variables:
                  name: name
                  word: word
                  secret: secret
                  hex: {hex: 5}
                  integer: {integer: [-1, 1]}
                  choice: {choice: [no, 1.10]}
                  cidr: {cidr: 20}
                """))
                .tasks()
                .getFirst()
                .variables();
        Map<String, String> shapes = Map.of(
                "name", "[a-z]+-[a-z]+-\\d\\d",
                "word", "[a-z]+",
                "secret", "[A-Za-z0-9]{24}",
                "hex", "[0-9a-f]{5}",
                "integer", "-1|0|1",
                "choice", "no|1\\.10",
                "cidr", "10\\.\\d+\\.(0|16|32|48|64|80|96|112|128|144|160|176|192|208|224|240)\\.0/20");
        RandomGenerator random = new SplittableRandom(1);
        new TreeMap<>(shapes)
                .forEach((name, shape) -> assertThat(
                                Stream.generate(() -> variables.get(name).draw(random))
                                        .limit(200)
                                        .map(Object::toString)
                                        .distinct())
                        .hasSizeGreaterThan(1)
                        .allMatch(value -> value.matches(shape)));
    }

    @Test
    void anEmptyFolderIsAProblem() {
        assertThatThrownBy(() -> load(folder)).hasMessageStartingWith(folder + ": holds no task");
    }
}
