package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.incus.TestingIncus;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
    private static final String CAPITAL = """
            prompt: Name the capital of France, and its river.
            checks:
              - {name: city, contains: [Paris]}
              - {name: river, contains: [Seine]}
            solution: Paris, on the Seine
            wrong: {no-river: Paris}
            """;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    private TestingCli.Result validate(String task) throws IOException {
        cli.write("mine/one/task.yaml", task);
        return cli.run("validate mine --verbose");
    }

    @Test
    void eachRightSolutionMustPass() throws IOException {
        cli.write("mine/one/right/reversed/reply.md", "The Seine flows through Paris.");
        assertThat(validate(CAPITAL).expect(0).out()).contains("right solution 'reversed': passed");
        assertThat(validate(CAPITAL + "right: {latin: 'Lutetia, on the Seine'}")
                        .expect(1)
                        .out())
                .contains("right solution 'latin' fails: check 'city' failed");
    }

    @Test
    void aWrongSolutionMustFailByTheCheckThatItNames() throws IOException {
        validate(CAPITAL + "caught_by: {no-river: river}").expect(0);
        assertThat(validate(CAPITAL + "caught_by: {no-river: [river, city]}")
                        .expect(1)
                        .out())
                .contains("'no-river' must be caught by 'city', but fails for another reason: check 'river' failed");
    }

    @Test
    void namesThatMeanNothingAreProblemsAtLoad() throws IOException {
        assertThat(validate(CAPITAL + "caught_by: {no-rivr: rivr}\nharmless: [{kind: numbr}]")
                        .expect(2)
                        .err())
                .contains(
                        "there is no wrong solution 'no-rivr'",
                        "there is no deciding check 'rivr'",
                        "a mark needs 'line' or 'file'",
                        "a mark needs a 'reason'",
                        "numbr");
    }

    @Test
    void aSurvivorIsListedUntilItIsMarkedAndAStaleMarkIsReported() throws IOException {
        String task = """
                prompt: Write the settings.
                variables: {port: {integer: [8000, 8999]}}
                checks: [{regex: '(?m)^port = {{port}}$'}]
                """;
        cli.write("mine/one/task.yaml", task);
        cli.write("mine/one/solution/app.toml", "# Settings\nport = {{port}}\nretries = 3\n");
        String out = cli.run("validate mine --mutate").expect(1).out();
        assertThat(out)
                .contains(
                        "6 of 6 mutants tried: 3 caught, 0 harmless, 3 survived", "a mutant passes: number in app.toml")
                .containsPattern("-retries = 3\n +\\+retries = 4\n")
                .contains("{file: \"app.toml\", line: \"retries = 3\", kind: number, reason: ...}")
                .isEqualTo(cli.run("validate mine --mutate").out());
        assertThat(cli.run("validate mine --mutants 2").out()).contains("2 of 6 mutants tried");

        task += "harmless:\n  - {line: retries = 3, reason: any number will do}\n";
        cli.write("mine/one/task.yaml", task);
        assertThat(cli.run("validate mine --mutate").expect(0).out()).contains("3 caught, 3 harmless, 0 survived");

        cli.write(
                "mine/one/task.yaml",
                task + "  - {line: gone, reason: old}\n  - {line: 'port = {{port}}', reason: untrue}\n");
        assertThat(cli.run("validate mine --mutate").expect(1).out())
                .contains(
                        "mark 2 (old) matches no mutant", "mark 3 (untrue) matches only mutants that the checks catch");
    }

    @Test
    void harmToBystandersSurvivesUntilTheTaskSaysWhatMayChange() throws IOException {
        String task = """
                prompt: Do it.
                variables: {host: name}
                environment: {type: sandbox, setup: 'echo 1 >{{host}}.bak'}
                checks: [{file: out, equals: '7'}]
                """;
        cli.write("mine/one/task.yaml", task);
        cli.write("mine/one/solution/solve.sh", "ls\necho 7 >out\n");
        assertThat(cli.run("validate mine --mutate").expect(1).out())
                .contains("3 survived", "bystander in {{host}}.bak", "bystander in stray.txt");
        cli.write("mine/one/task.yaml", task + "may_change: {files: [out]}");
        assertThat(cli.run("validate mine --mutate").expect(0).out()).contains("6 caught");
    }

    @Test
    void aSolutionThatLeavesNoMachineRunningHasMutantsToo() throws IOException {
        cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
        assertThat(cli.run("validate incus --tasks api/list/simple_units --mutants 1")
                        .expect(0)
                        .out())
                .contains("1 caught");
    }

    @Test
    void aCommitIsSpoiledInTheFilesThatItLeaves() throws IOException {
        cli.write("mine/one/files/app.toml", "port = 1\nsize = 5\n");
        cli.write("mine/one/files/old.md", "Old.\n");
        cli.write("mine/one/task.yaml", """
                prompt: Do it.
                environment: {type: repository, validators: []}
                checks: [{file: app.toml, contains: port = 2}, {file: old.md, exists: false}]
                solution:
                  file_to_change:
                    - {file_path: /app.toml, mode: change, changes: [{original_snippet: port = 1, changed_snippet: port = 2}]}
                    - {file_path: /old.md, mode: delete}
                """);
        assertThat(cli.run("validate mine --mutate").expect(1).out())
                .contains("2 caught", "comment in app.toml", "+# port = 2", "bystander in app.toml", "+size = 6");
    }
}
