package dev.shakedown.runtime.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One task with hidden files, a service and a check script, as a user runs it in each runtime. */
@Timeout(900)
class HiddenFilesTest {
    private static final String TASK = """
            prompt: Write the greeting in capitals to /tmp/out.
            variables: {word: word}
            environment:
              %s
              setup: tr a-z A-Z <$HIDDEN/greeting >$HIDDEN/expected
              services:
                clock: {run: 'while echo tick >>$HIDDEN/record; do sleep 0.1; done', ready: test -s $HIDDEN/record}
            checks:
              - {name: work, script: bash $HIDDEN/check.sh}
              - {name: nothing is lent, inside: true, command: '! env | grep -i hidden && ! ls /tmp | grep hidden'}
            """;
    private static final String CHECK = """
            diff /tmp/out $HIDDEN/expected >/dev/null && echo PASS capitals || echo 'FAIL capitals: they differ'
            : >$HIDDEN/record; until test -s $HIDDEN/record; do sleep 0.1; done; echo PASS the service runs
            echo SCORE 0.5
            """;

    private TestingCli cli;

    @BeforeEach
    void writeTask(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("task/hidden/greeting", "hello {{word}}\n");
        cli.write("task/hidden/check.sh", CHECK);
        cli.write("task/solution/solve.sh", "echo hello {{word}} | tr a-z A-Z >/tmp/out");
    }

    private void oraclePasses(String environment) throws IOException {
        cli.write("task/task.yaml", TASK.formatted(environment.replace("\n", "\n  ")));
        cli.run("run task --models oracle").expect(0);
        JsonNode trial = cli.trials().getFirst();
        assertThat(trial.path("status").asString()).as(trial.toString()).isEqualTo("passed");
        assertThat(trial.path("checks").findValuesAsString("name"))
                .containsExactly("work", "work / capitals", "work / the service runs", "nothing is lent");
        assertThat(trial.at("/scores/work").asDouble()).isEqualTo(0.5);
    }

    @Test
    void inASandboxWhereACrashIsTheTasksError() throws IOException {
        oraclePasses("type: sandbox");

        cli.write("task/hidden/check.sh", "echo FAIL a; exit 1");
        cli.run("run task --models oracle");
        assertThat(cli.trials().getFirst().toString()).contains("broken_check", "the script exited with 1");
    }

    @Test
    void aRegradeKeepsAScriptsResultsUntilItsHiddenFileIsEdited() throws IOException {
        cli.write(
                "task/task.yaml",
                "{prompt: Go., environment: sandbox, checks: [{name: a, script: sh $HIDDEN/check.sh}]}");
        cli.write("task/hidden/check.sh", "echo FAIL first");
        cli.run("run task --models oracle");
        cli.run("regrade latest");
        assertThat(cli.trials().getFirst().path("checks").findValuesAsString("name"))
                .containsExactly("a", "a / first");

        cli.write("task/hidden/check.sh", "echo PASS second");
        cli.run("regrade latest").expect(0);
        JsonNode trial = cli.trials().getFirst();
        assertThat(trial.path("status").asString()).isEqualTo("passed");
        assertThat(trial.path("checks").findValuesAsString("name")).containsExactly("a", "a / second");
    }

    @Test
    void aFailedCheckThatReadsTheHomeSaysWhereItRan() throws IOException {
        cli.write("task/solution/solve.sh", "touch ~/.settings");
        cli.write("task/task.yaml", """
                prompt: Go.
                environment: sandbox
                checks: [{command: test -e ~/.settings}, {command: test -e ~/.settings, inside: true}, {command: 'false'}]
                """);
        cli.run("run task --models oracle");
        JsonNode checks = cli.trials().getFirst().path("checks");
        assertThat(checks.get(0).toString()).contains("give it 'inside: true'");
        assertThat(checks.get(1).path("passed").asBoolean()).isTrue();
        assertThat(checks.get(2).toString()).doesNotContain("inside");
    }

    @Test
    void inAContainer() throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        oraclePasses("type: container\nimage: " + TestingContainers.BASE_IMAGE);
    }

    @Test
    void inAnInstanceThatIsRestarted() throws IOException {
        cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
        // A restart empties /tmp.
        cli.write("task/solution/solve.sh", "echo hello {{word}} | tr a-z A-Z >/srv/out");
        cli.write("task/hidden/check.sh", """
                set -e; systemctl is-active cron; pgrep -x cron; ps -o user= -p $(systemctl show -P MainPID cron)
                """ + CHECK.replace("/tmp/out", "/srv/out"));
        oraclePasses("type: incus\nrestart: true");
    }

    @Test
    void aFileInTheWorkingFolderDoesNotReplaceALibraryOfPython() throws IOException {
        cli.write("task/files/json.py", "def dumps(value): return 'fake'");
        cli.write("task/files/own.py", "word = 'mine'");
        cli.write("task/task.yaml", """
                prompt: Do nothing.
                environment: {type: sandbox, programs: [python3]}
                checks:
                  - {command: "python3 -c 'import json, own; print(json.dumps(own.word))'", equals: '"mine"'}
                """);
        cli.run("run task --models oracle").expect(0);
        assertThat(cli.trials().getFirst().path("status").asString()).isEqualTo("passed");
    }
}
