package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Regrades the sweeps of a mock model, in the real sandbox. */
class RegradeTest {
    private static final String RANDOM = "head -c 9 /dev/urandom | od -An -tx8 | head -c 17";

    private PaidModelCli paid;
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    @Test
    void correctedChecksRunInARebuiltEnvironmentSoAnIdenticalModelTies() throws IOException {
        commands(List.of(seen -> "date +%s%N; ls -l --full-time /tmp .; mktemp", seen -> "echo done > note.txt"));
        checks("{name: noted, file: note.txt, equals: dnoe}");
        cli.run("run mine --models small").expect(0);
        assertThat(statuses()).containsExactly("failed");

        checks("{name: noted, file: note.txt, equals: done}, {command: test -s note.txt}");
        assertThat(cli.run("regrade latest").expect(0).out()).contains("1 new grade, 1 with another status");
        assertThat(paid.requests()).isEqualTo(3);

        cli.run("extend latest --models other").expect(0);
        assertThat(statuses()).containsExactly("passed", "passed");
    }

    @Test
    void aTrialThatUsedAValueWhichIsGoneIsNamedAndNeverCompared() throws IOException {
        commands(List.of(seen -> RANDOM + " | tee token", seen -> "echo " + seen.strip() + " > note.txt"));
        checks("{name: copied, file: note.txt, equals: wrong}");
        cli.run("run mine --models small").expect(0);

        checks("{name: copied, command: grep -qf note.txt token}");
        assertThat(cli.run("regrade latest").expect(3).out())
                .contains("note:small:1 cannot be regraded: the model used");
        cli.run("extend latest --models other").expect(3);
        assertThat(cli.run("compare latest --fail-on-regression").expect(3).out())
                .contains("no verdict")
                .doesNotContain("100.0");
        assertThat(cli.run("show latest note:small:1").out()).contains("not_regraded", "Grade 1  failed");

        cli.run("resume latest --retry-errors").expect(0);
        assertThat(statuses()).containsExactly("passed", "passed");
    }

    @Test
    void anUneditedCheckThatChangesItsVerdictShowsThatTheRebuildIsNotTheTrial() throws IOException {
        commands(List.of(seen -> "date +%s%N > note.txt"));
        checks("{name: first, command: 'true'}");
        cli.run("run mine --models small").expect(0);
        sql("UPDATE shakedown.trial_body SET checks = replace(encode(checks, 'escape'),"
                + " '\"passed\":true', '\"passed\":false')::bytea");

        checks("{name: first, command: 'true'}, {file: note.txt, contains: x}");
        for (int time = 0; time < 2; time++) {
            assertThat(cli.run("regrade latest").expect(3).out()).contains("the unedited check 'first'");
        }
    }

    @Test
    void aSweepOfAnotherReleaseKeepsItsGradesUntilItMustGrow() throws IOException {
        paid.questions(2);
        cli.run("run cases.jsonl --name new").expect(0);
        cli.run("run cases.jsonl --name old").expect(0);
        ageLatestSweep();

        cli.run("resume old").expect(0);
        assertThat(statuses()).containsExactly("failed", "failed");
        assertThat(cli.run("compare old new --fail-on-regression").expect(3).err())
                .contains("rules of different releases");

        assertThat(cli.run("extend old --models other").expect(0).err()).contains("2 with another status");
        assertThat(statuses()).containsOnly("passed").hasSize(4);
        assertThat(paid.requests()).isEqualTo(6);
        assertThat(cli.run("compare old:small new:small").expect(0).out())
                .contains("100.0%")
                .doesNotContain("releases");
    }

    @Test
    void aSweepOfAnotherReleaseLosesNoGradeUnasked() throws IOException {
        paid.questions(2);
        cli.run("run cases.jsonl").expect(0);
        ageLatestSweep();
        sql("UPDATE shakedown.trial_body SET record = replace(encode(record, 'escape'), 'Say it', 'Tell')::bytea"
                + " WHERE task = 1");

        assertThat(cli.run("extend latest --repeats 2").expect(2).err()).contains("keeps its grades", "--stored");
        assertThat(statuses()).containsExactly("failed", "failed");

        assertThat(cli.run("regrade latest --stored").expect(3).out()).contains("not shown the question");
        cli.run("resume latest --retry-errors").expect(0);
        assertThat(statuses()).containsExactly("passed", "passed");
    }

    @Test
    void aCommandThatFailedAndNowWorksEarnsNoPass() throws IOException {
        commands(List.of(seen -> "echo done > note.txt; echo refused"));
        checks("{name: noted, file: note.txt, equals: dnoe}");
        cli.run("run mine --models small").expect(0);
        sql("UPDATE shakedown.trial_body SET record = replace(encode(record, 'escape'), '\"refused',"
                + " '\"Connection refused')::bytea");

        checks("{name: noted, file: note.txt, equals: done}");
        assertThat(cli.run("regrade latest").expect(3).out()).contains("now give another result");
    }

    @Test
    void aQuietCommandThatNowEndsInAnotherWayIsNoticed() throws IOException {
        commands(List.of(seen -> "test -e absent && echo done > note.txt"));
        checks("{name: noted, file: note.txt, equals: dnoe}");
        cli.run("run mine --models small").expect(0);
        sql("UPDATE shakedown.trial_body SET record = replace(encode(record, 'escape'), 'code 1]', 'code 0]')::bytea");

        checks("{name: noted, file: note.txt, equals: done}");
        assertThat(cli.run("regrade latest").expect(3).out()).contains("now give another result");
    }

    @Test
    void aPassOfAnotherReleaseIsNotLostToARebuildThatSilentlyDiffers() throws IOException {
        commands(List.of(seen -> "echo done > note.txt"));
        checks("{name: noted, file: note.txt, equals: done}");
        cli.run("run mine --models small").expect(0);
        sql("UPDATE shakedown.sweep SET grading = 1");
        sql(
                "UPDATE shakedown.trial_body SET record = replace(encode(record, 'escape'), 'echo done', 'echo late')::bytea");

        assertThat(cli.run("extend latest --repeats 2").expect(2).err()).contains("the unedited check 'noted'");
        assertThat(statuses()).containsExactly("passed");
        for (int time = 0; time < 2; time++) {
            assertThat(cli.run("regrade latest").expect(3).out()).contains("the unedited check 'noted'");
        }
    }

    @Test
    void storedCommandsRunOutsideTheSandboxOnlyWhenARegradeIsAskedFor() throws IOException {
        Path orders = cli.folder.resolve("orders");
        commands(List.of(seen -> "echo one >> " + orders));
        checks("{command: 'true'}");
        cli.run("run mine --models small --unsafe-no-sandbox").expect(0);
        sql("UPDATE shakedown.sweep SET grading = 1");

        assertThat(cli.run("extend latest --repeats 2 --unsafe-no-sandbox")
                        .expect(2)
                        .err())
                .contains("--stored --unsafe-no-sandbox");
        assertThat(orders).hasContent("one");
        cli.run("regrade latest --stored --unsafe-no-sandbox").expect(0);
        assertThat(orders).hasContent("one\none");
    }

    /** As if other rules had found no answer in its replies. */
    private void ageLatestSweep() {
        String latest = "(SELECT max(number) FROM shakedown.sweep)";
        sql("UPDATE shakedown.sweep SET grading = 1 WHERE number = " + latest);
        sql("UPDATE shakedown.trial SET (status, blame, cause, reason) = ('failed', 'model', 'no_answer', 'none')"
                + " WHERE sweep = " + latest);
        sql("UPDATE shakedown.trial_body SET evidence = replace(encode(evidence, 'escape'), 'It is ', 'x')::bytea"
                + " WHERE sweep = " + latest);
    }

    private void sql(String statement) {
        TestingDatabase.execute(cli.environment.get("SHAKEDOWN_DATABASE_URL"), statement);
    }

    private void checks(String checks) throws IOException {
        cli.write("mine/note/task.yaml", "prompt: Write the note.\nenvironment: sandbox\nchecks: [" + checks + "]\n");
    }

    /** The model runs these in turn. Each is made from what the one before it printed. */
    private void commands(List<UnaryOperator<String>> commands) {
        paid.provider.script(request -> {
            int turn = request.body().path("messages").size() / 2 - 1;
            return turn == commands.size()
                    ? MockReply.chat(request, "Finished.")
                    : call(commands.get(turn).apply(printed(request)));
        });
    }

    private static String printed(MockProvider.Sent request) {
        return request.lastText().replaceAll("(?s).*?([0-9a-f]{16}).*", "$1");
    }

    private static MockReply call(String command) {
        Map<String, String> function = Map.of("name", "shell", "arguments", Json.write(Map.of("command", command)));
        Map<String, Object> message = Map.of("tool_calls", List.of(Map.of("id", "c", "function", function)));
        return MockReply.json(
                200, Json.write(Map.of("choices", List.of(Map.of("message", message, "finish_reason", "tool_calls")))));
    }

    private List<String> statuses() {
        return cli.trials().stream()
                .map(trial -> trial.path("status").asString())
                .toList();
    }
}
