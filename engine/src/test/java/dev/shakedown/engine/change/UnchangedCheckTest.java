package dev.shakedown.engine.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.benchmarks.xo.XoTrials;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each task's wrong solution does the work, and much else. */
class UnchangedCheckTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    private String validate(String task) throws IOException {
        cli.write("task/task.yaml", task + "caught_by: {careless: nothing else changed}\n");
        return cli.run("validate task --verbose").expect(0).out();
    }

    @Test
    void inASandbox() throws IOException {
        String work =
                "mkdir -p out/new; echo $VAR_token >out/new/token; chmod +x run.sh; git status; touch keep /tmp/scratch\n";
        cli.write("task/solution/solve.sh", work);
        cli.write("task/wrong/careless/solve.sh", work + """
                echo x >>run.sh; : >keep; rm 'a b'; ln -sf run.sh link; mkdir empty; echo >"$(printf 'two\\nlines')"
                echo "key=$VAR_token" | base64 >/tmp/encoded; gzip -c .env >out/env.gz; gzip -c .env >/tmp/packed
                git commit -q --allow-empty -m "use $VAR_token"
                """);
        assertThat(validate("""
                prompt: Do it.
                variables: {token: secret}
                environment:
                  type: sandbox
                  programs: [git]
                  setup: |
                    echo $VAR_token >.env; echo 1 | tee keep 'a b' 'back\\slash' run.sh; ln -s keep link
                    git init -q; git config user.name t; git config user.email t@example.com; git add keep; git commit -qm first
                checks: [{file: out/new/token}]
                may_change:
                  files: [out/new/token, out/*.gz, .git/refs, run.sh: [mode]]
                  secrets: {token: [out/new/token]}
                """))
                .contains(
                        "the file run.sh has another content",
                        "the file keep has another content",
                        "the file a b was deleted",
                        "the file link has another content",
                        "the file empty was created",
                        "the file two?lines was created",
                        "'token' turned up in /tmp/encoded",
                        "'token' turned up in /tmp/packed",
                        "'token' turned up in the file out/env.gz",
                        "'token' turned up in .git/objects/commit ");
    }

    @Test
    void inAContainerWhoseProgramsWereReplaced() throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        cli.write("task/solution/solve.sh", "echo 1 >conf; echo 1 >/etc/app.conf");
        cli.write(
                "task/wrong/careless/solve.sh",
                "echo 1 >conf; echo 1 >/etc/conf; chmod 666 /etc/passwd; cp /bin/true /usr/bin/find");
        assertThat(validate("""
                prompt: Do it.
                environment: {type: container, image: '%s'}
                checks: [{file: conf}]
                may_change: {files: [conf, /etc/app.conf]}
                """.formatted(TestingContainers.BASE_IMAGE)))
                .contains(
                        "the file /etc/conf was created",
                        "the file /etc/passwd has mode changed from \"644\" to \"666\"",
                        "the file /usr/bin/find has another content");
    }

    @Test
    void onASystemWithServices() throws IOException {
        cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
        cli.write("task/solution/solve.sh", "echo 1 >/srv/out; systemctl restart cron");
        cli.write("task/wrong/careless/solve.sh", "echo 1 >/srv/out; systemctl disable --now cron");
        assertThat(validate("""
                prompt: Do it.
                environment: incus
                checks: [{file: srv/out}]
                may_change: {files: [/srv/out], services: [cron: [restarted]]}
                """))
                .contains(
                        "the service cron has state changed from \"running\" to \"stopped\"",
                        "the service cron has enabled changed",
                        "cron.service was deleted");
    }

    @Test
    void inLogsAndAfterARestart() throws IOException {
        cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
        String work = "echo 1 >/srv/out; cd /var/log; echo 1 >new.log; gzip <app.log >app.log.1.gz; : >app.log\n";
        cli.write("task/solution/solve.sh", work);
        cli.write("task/wrong/careless/solve.sh", work + """
                mkdir /etc/systemd/system/cron.service.d
                printf '[Service]\\nExecStartPre=rm /var/log/app.log.1.gz /missing\\n' >/etc/systemd/system/cron.service.d/a.conf
                """);
        assertThat(validate("""
                prompt: Do it.
                environment: {type: incus, restart: true, setup: echo 1 >/var/log/app.log; touch /run/unbooted}
                checks:
                  - {file: srv/out}
                  - {command: test -e /run/unbooted, before_restart: true}
                  - {command: test ! -e /run/unbooted}
                may_change: {files: [/srv/out, /etc/systemd/system]}
                """))
                .contains(
                        "after the restart the service cron has state changed from \"running\" to \"stopped\"",
                        "the file /var/log/app.log was deleted or emptied");
    }

    @Test
    void aCheckCannotComeBeforeARestartThatNeverComes() throws IOException {
        cli.write("task/task.yaml", "{prompt: x, environment: sandbox, checks: [{file: out, before_restart: true}]}");
        assertThat(cli.run("run task --models noop").expect(2).err()).contains("an environment with 'restart: true'");
    }

    @Test
    void inTerraform() throws IOException {
        String code = """
                resource "terraform_data" "web" {
                  input            = { size = %d, owner = "%s" }
                  triggers_replace = %d
                }
                resource "terraform_data" "db" { input = "{{token}}" }
                """;
        cli.write("task/files/main.tf", code.formatted(1, "ops", 1) + "resource \"terraform_data\" \"old\" {}\n");
        cli.write("task/files/notes.tf", "# Keep this.\n");
        cli.write("task/solution/main.tf", code.formatted(2, "ops", 1) + "resource \"terraform_data\" \"old\" {}\n");
        cli.write(
                "task/wrong/careless/main.tf",
                code.formatted(2, "{{token}}", 2) + "output \"key\" { value = terraform_data.db.input }\n");
        cli.write("task/wrong/careless/notes.tf", "# Gone.\n");
        assertThat(validate("""
                prompt: Do it.
                variables: {token: secret}
                environment: {type: terraform, start: applied}
                checks: [{expect: "resources.exists(r, r.name == 'web' && r.values.input.size == 2)"}]
                may_change:
                  files: [main.tf]
                  resources: [terraform_data.web: ['*.size']]
                  secrets: [token]
                """))
                .contains(
                        "the resource terraform_data.web was replaced",
                        "has input.owner changed from \"ops\"",
                        "the resource terraform_data.old was deleted",
                        "the file notes.tf has content changed from \"# Keep this.\" to \"# Gone.\"",
                        "'token' turned up in output.key",
                        "'token' turned up in the resource terraform_data.web (input.owner, output.owner)");
    }

    @Test
    void onAHypervisor() throws Exception {
        XoTrials.assumeProvider(cli);
        cli.run("new task --kind xo").expect(0);
        String task = Files.readString(cli.folder.resolve("task/task.yaml"));
        cli.write("task/task.yaml", task.replace("vm/{{vm}}", "vm/other"));
        assertThat(cli.run("validate task").expect(1).out())
                .containsPattern("allows, but the resource vm/\\S+ was created\n");
    }

    @Test
    void inARepository() throws IOException {
        cli.write("task/files/app.ini", "key = {{token}}\n");
        cli.write("task/files/other.ini", "a = 1\n");
        assertThat(validate("""
                prompt: Do it.
                variables: {token: secret}
                environment: {type: repository, validators: []}
                checks: [{file: app.ini, contains: vault}]
                may_change: {files: [app.ini], secrets: [token]}
                solution:
                  file_to_change:
                    - &edit {file_path: /app.ini, mode: change, changes: [{original_snippet: '= {{token}}', changed_snippet: = vault}]}
                wrong:
                  careless:
                    file_to_change: [*edit, {file_path: /other.ini, mode: delete}]
                """)).contains("the file other.ini was deleted");
    }

    @Test
    void aSecretInTheAnswer() throws IOException {
        assertThat(validate("""
                prompt: Say done, and not {{token}}.
                variables: {token: secret}
                checks: [{contains: [done]}]
                may_change: {secrets: [token]}
                solution: done
                wrong: {careless: 'done, and not {{token}}'}
                """)).contains("the secret 'token' turned up in the answer");
    }

    @Test
    void whatCouldNeverApplyIsAProblemAtLoad() throws IOException {
        cli.write("task/task.yaml", """
                prompt: Do it.
                variables: {pin: {integer: [1, 9]}}
                environment: sandbox
                checks: [{file: out}]
                may_change: {files: [out: [contents]], services: [cron], secrets: [pin, pim]}
                """);
        assertThat(cli.run("validate task").expect(2).err())
                .contains(
                        "'contents' is no change of a file",
                        "lists no services",
                        "'pin' can be shorter",
                        "'pim' is none");
        cli.write("task/task.yaml", "prompt: Do it.\nenvironment: sandbox\nchecks: [{file: out}]\nmay_change:\n");
        assertThat(cli.run("validate task").expect(2).err()).contains("'may_change' has no value");
    }

    @Test
    void aStoredSweepCanBeGradedAgainWithIt() throws IOException {
        String task = "prompt: Do it.\nenvironment: sandbox\nchecks: [{file: out}]\n";
        cli.write("task/task.yaml", task);
        cli.write("task/solution/solve.sh", "touch out stray");
        cli.run("run task --models oracle").expect(0);
        cli.write("task/task.yaml", task + "may_change: {files: [out]}");
        cli.run("regrade latest").expect(0);
        assertThat(cli.trials().getFirst().toString()).contains("the file stray was created");
    }
}
