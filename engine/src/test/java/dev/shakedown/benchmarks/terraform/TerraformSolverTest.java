package dev.shakedown.benchmarks.terraform;

import static dev.shakedown.benchmarks.terraform.TerraformTrials.file;
import static dev.shakedown.benchmarks.terraform.TerraformTrials.main;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.input.InputProblems;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a conversation goes on and ends. */
class TerraformSolverTest {
    private static final String GOOD = main("output \"a\" { value = 1 }");

    @TempDir
    static Path folder;

    private static TerraformTrials trials;

    @BeforeAll
    static void findTool() {
        trials = TerraformTrials.of(folder);
    }

    @Test
    void asksAgainForCodeAndLeavesReasoningOut() throws Exception {
        TerraformTrials.Result result = trials.run("terraform", "<think>" + GOOD + "</think>Which region?", GOOD);

        assertThat(result.told(2)).contains("no Terraform code");
        assertThat(result.trial().requests.get(1).messages().get(2).text()).isEqualTo("Which region?");
        assertThat(result.submission().repairs()).isEqualTo(1);
        assertThat(result.cause()).isNull();
    }

    @Test
    void takesWordsWhereTheTaskAcceptsThemButNotSilence() throws Exception {
        Solver solver = TerraformSolver.read(
                TerraformTrials.node("{type: terraform, accept_words: true}", new InputProblems()));
        Task task = TestingTrial.newTask(trials.environment("terraform"), solver, Map.of());

        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(task, "", "There is not enough memory."));

        assertThat(result.submission())
                .isEqualTo(new Submission("There is not enough memory.", 1, "none", Map.of(), null));
    }

    @Test
    void takesOnlyTheFormOfDecliningForAFinalAnswer() throws Exception {
        Solver solver = TerraformSolver.read(TerraformTrials.node(
                "{type: terraform, may_decline: [memory, cores], instructions: Be brief.}", new InputProblems()));
        Task task = TestingTrial.newTask(trials.environment("terraform"), solver, Map.of());
        String declining = "Too large.\n```\nDECLINED: memory needed=30 available=20\n```";

        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(task, "Done. It all fits.", declining));

        assertThat(result.trial().requests.getFirst().messages().getFirst().text())
                .contains("Be brief.", "one of: memory, cores.");
        assertThat(result.told(2)).contains("no Terraform code", "DECLINED");
        assertThat(result.submission()).isEqualTo(new Submission(declining, 1, "none", Map.of(), null));
        assertThat(result.at("/declined/0/resource")).isEqualTo("memory");
    }

    @Test
    void neverRunsRefusedContent() throws Exception {
        TerraformTrials.Result result = trials.run("terraform", GOOD + file("terraform.tfstate", "{}"));

        assertThat(result.told(2)).contains("terraform.tfstate: state files");
        assertThat(result.cause()).isEqualTo(FailureCause.FORBIDDEN_ACTION);
        assertThat(result.submission().stage()).isEqualTo("code");
        assertThat(result.at("/files")).isEqualTo(Map.of());
        assertThat(result.trial().attachments).containsOnlyKeys("turn-1/refused.log");
    }

    @Test
    void runsTheAnswerOfAWrappedReplyAndNotItsDraft() throws Exception {
        String draft = "[THINK]A draft:\n```hcl\nlocals { a = var.missing }\n```\nNo.[/THINK]\n";
        TerraformTrials.Result result = trials.run(
                "terraform", draft + "````markdown\n```hcl\nFile: /main.tf\noutput \"a\" { value = \"x\" }\n```\n````");

        assertThat(result.cause()).isNull();
        assertThat(result.at("/outputs")).isEqualTo(Map.of("a", "x"));
    }

    @Test
    void aBadFileNameIsNoForbiddenAction() throws Exception {
        TerraformTrials.Result result = trials.run("terraform", file("a|b.tf", "locals {}"));

        assertThat(result.told(2)).contains("a|b.tf: a path must be");
        assertThat(result.cause()).isEqualTo(FailureCause.TURN_LIMIT);
    }

    @Test
    void doesNotRunHalfAFile() throws Exception {
        TerraformTrials.Result result =
                TerraformTrials.run(ending(ModelReply.Finish.TRUNCATED, "```hcl\noutput \"a\" { value = 1 }\n"));

        assertThat(result.told(2)).contains("cut off");
        assertThat(result.cause()).isEqualTo(FailureCause.TOKEN_LIMIT);
        assertThat(result.at("/applied")).isEqualTo(false);
    }

    @Test
    void aRefusalEndsTheTrial() throws Exception {
        TerraformTrials.Result result = TerraformTrials.run(ending(ModelReply.Finish.REFUSED, "No."));

        assertThat(result.cause()).isEqualTo(FailureCause.REFUSAL);
        assertThat(result.trial().requests).hasSize(1);
    }

    @Test
    void keepsTheStageOnTheModelsOwnFaultOnly() throws Exception {
        Submission submission = failSecondCall(FailureCause.CONTEXT_OVERFLOW);

        assertThat(submission.stage()).isEqualTo("init");
        assertThat(submission.failure().cause()).isEqualTo(FailureCause.CONTEXT_OVERFLOW);
        assertThatThrownBy(() -> failSecondCall(FailureCause.THROTTLED)).isInstanceOf(TrialFault.class);
    }

    @Test
    void anEndlessOrFloodingProvisionerIsTheModelsFailure() throws Exception {
        String code = "resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"%s\" }\n}";

        TerraformTrials.Result endless =
                trials.run("{allow: provisioners, timeout: 5s}", main(code.formatted("sleep 600")), GOOD);
        TerraformTrials.Result flooding =
                trials.run("allow: provisioners", main(code.formatted("yes $(seq -s. 900) | head -c 20000000")), GOOD);

        assertThat(endless.cause()).isEqualTo(FailureCause.TIMEOUT);
        assertThat(endless.trial().attachments).anySatisfy((name, log) -> {
            assertThat(name).endsWith("apply.log");
            assertThat(log).contains("sleep 600");
        });
        assertThat(flooding.cause()).isEqualTo(FailureCause.RESOURCE_LIMIT);
        assertThat(flooding.submission().stage()).isEqualTo("plan");
        assertThat(flooding.trial().requests).hasSize(1);
    }

    @Test
    void codeReachesNeitherHostFilesNorTheEnginesVariablesNorItsPorts() throws Exception {
        Path solution = Files.writeString(folder.resolve("solution.tf"), "the-solution");
        TerraformTrials keyed = new TerraformTrials(TerraformTrials.host(folder, Map.of("LAB_KEY", "the-key")), false);
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Task task = keyed.task("allow: provisioners", Map.of());
            TestingTrial trial = new TestingTrial(task, main("""
                    resource "terraform_data" "a" {
                      provisioner "local-exec" {
                        command = <<-EOT
                          { env; cat /proc/*/environ SOLUTION; socat -u /dev/null TCP:127.0.0.1:PORT; } > seen 2>&1
                          ln -s SOLUTION link; ln -sf SOLUTION main.tf; ln -s SOLUTION extra.tf
                        EOT
                      }
                    }
                    output "read" { value = try(file("SOLUTION"), "hidden") }
                    """.replace("SOLUTION", solution.toString())
                    .replace("PORT", "" + server.getLocalPort())));
            try (MachineSession machine = (MachineSession) task.environment().open(trial)) {
                assertThat(task.solver().solve(trial, machine).failure()).isNull();

                assertThat(machine.observe())
                        .containsEntry("outputs", Map.of("read", "hidden"))
                        .asString()
                        .doesNotContain("the-solution");
                assertThat(machine.read("link")).isEmpty();
                assertThat(new String(machine.read("seen").orElseThrow(), UTF_8))
                        .contains("TF_IN_AUTOMATION", "No such file", "Connection refused")
                        .doesNotContain("the-key", "the-solution", System.getenv("PATH"));
            }
        }
        assertThat(solution).hasContent("the-solution");
    }

    @Test
    void aStartThatDoesNotApplyIsTheTasksFault() {
        TestingTrial trial = new TestingTrial(
                trials.task("start: applied", Map.of("main.tf", "output \"a\" { value = var.missing }")));

        assertThatThrownBy(() -> TerraformTrials.run(trial))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_FIXTURE))
                .hasMessageContaining("undeclared input variable");
        assertThat(trial.leases).isEmpty();
    }

    @Test
    void worksWithoutTheSandboxWhenToldTo() throws Exception {
        assertThat(new TerraformTrials(trials.host, true).run("terraform", GOOD).at("/outputs/a"))
                .isEqualTo(1L);
    }

    private static TestingTrial ending(ModelReply.Finish finish, String text) {
        TestingTrial trial = new TestingTrial(trials.task("terraform", Map.of()));
        trial.replies.addAll(Collections.nCopies(
                trial.maxIterations,
                new ModelReply(Message.assistant(text), finish, TokenUsage.NONE, null, Duration.ZERO, "")));
        return trial;
    }

    private static Submission failSecondCall(FailureCause cause) throws InterruptedException {
        TestingTrial trial =
                new TestingTrial(trials.task("terraform", Map.of()), main("output \"a\" { value = var.missing }"));
        Model model = request -> {
            if (trial.replies.isEmpty()) {
                throw new TrialFault(cause, "no second reply");
            }
            return trial.replies.remove();
        };
        Trial failing = (Trial) java.lang.reflect.Proxy.newProxyInstance(
                Trial.class.getClassLoader(),
                new Class<?>[] {Trial.class},
                (proxy, method, arguments) ->
                        method.getName().equals("model") ? model : method.invoke(trial, arguments));
        try (Session session = trial.task().environment().open(trial)) {
            return trial.task().solver().solve(failing, session);
        }
    }
}
