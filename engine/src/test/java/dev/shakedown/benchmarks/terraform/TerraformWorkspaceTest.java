package dev.shakedown.benchmarks.terraform;

import static dev.shakedown.benchmarks.terraform.TerraformTrials.file;
import static dev.shakedown.benchmarks.terraform.TerraformTrials.main;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.TestingTrial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What is run and observed, under each tool. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"terraform", "tofu"})
class TerraformWorkspaceTest {
    private static final String SIZED = """
            variable "size" {
              default = 1
              validation {
                condition     = var.size > 0
                error_message = "The size must be positive."
              }
            }
            resource "terraform_data" "disk" {
              input = var.size
            }
            output "size" { value = terraform_data.disk.output }
            """;

    @Parameter
    String tool;

    @TempDir
    Path folder;

    private TerraformTrials trials;

    @BeforeEach
    void findTool() {
        trials = TerraformTrials.of(tool, folder);
    }

    @Test
    void aScenarioComputesInputsSwapsFilesAndGoesOnFromAnother() throws Exception {
        TerraformTrials.Result result = trials.run(
                """
                inputs: {size: 2}
                scenarios:
                  grown: {from: applied, computed: {size: 2 + 1}, files: {note.txt: swapped}}
                  again: {from: grown, inputs: {size: 3}}
                  plain: {}
                """,
                TerraformTrials.main(SIZED + "output \"note\" { value = trimspace(file(\"note.txt\")) }")
                        + TerraformTrials.file("note.txt", "own"));

        assertThat(result.at("/scenarios/grown/outputs")).isEqualTo(Map.of("size", 3L, "note", "swapped"));
        assertThat(result.at("/scenarios/again/plan/changes")).isEqualTo(List.of());
        assertThat(result.at("/scenarios/plain/outputs")).isEqualTo(Map.of("size", 2L, "note", "own"));
    }

    @Test
    void aScenarioCanStartFromTheStateThatTheTrialBeganWith() throws Exception {
        Task task = trials.task("{start: applied, scenarios: {again: {from: before}}}", Map.of("main.tf", SIZED));

        TerraformTrials.Result result =
                TerraformTrials.run(new TestingTrial(task, main(SIZED.replace("input = var.size", "input = 50"))));

        assertThat(result.at("/second_plan/empty")).isEqualTo(true);
        assertThat(result.at("/scenarios/again/plan/updated")).isEqualTo(1L);
    }

    @Test
    void observesModulesOutputsAndThePlan() throws Exception {
        Task task = trials.task("inputs: {name: '{{name}}'}", Map.of());
        TestingTrial trial = new TestingTrial(
                task, main("""
                variable "name" { default = "unused" }
                module "app" {
                  source = "./modules/app"
                  name   = var.name
                }
                output "sizes" { value = { (var.name) = 4, huge = 1e30 } }
                output "token" {
                  value     = "t"
                  sensitive = true
                }""") + file("modules/app/main.tf", """
                variable "name" {}
                resource "terraform_data" "vm" {
                  for_each = toset([var.name])
                  input    = { cpus = 2, key = sensitive("k") }
                }""") + file("terraform.tfvars", "name = \"overridden\""));
        trial.variables.put("name", "web");

        TerraformTrials.Result result = TerraformTrials.run(trial);

        assertThat(result.submission())
                .extracting(Submission::failure, Submission::repairs, Submission::stage)
                .containsExactly(null, 0, "apply");
        assertThat(result.observation().keySet())
                .isEqualTo(task.environment().observables().keySet());
        assertThat(result.observation().get("outputs"))
                .isEqualTo(Map.of("sizes", Map.of("web", 4L, "huge", 1e30), "token", "t"));
        assertThat(result.at("/sensitive_outputs")).isEqualTo(List.of("token"));
        assertThat(result.at("/resources/0/address")).isEqualTo("module.app.terraform_data.vm[\"web\"]");
        assertThat(result.at("/resources/0/values/input")).isEqualTo(Map.of("cpus", 2L, "key", "k"));
        assertThat(result.at("/resources/0/sensitive/0")).isEqualTo("input");
        assertThat(result.at("/plan/created")).isEqualTo(1L);
        assertThat(result.at("/second_plan/empty")).isEqualTo(true);
        assertThat(result.at("/configuration/modules/0/source")).isEqualTo("./modules/app");
        assertThat(result.at("/configuration/resources/0/references")).isEqualTo(List.of("var.name"));
        assertThat(result.at("/configuration/variables/name/default")).isEqualTo("unused");
        assertThat(trial.attachments)
                .containsKeys(
                        "turn-1/main.tf",
                        "turn-1/modules/app/main.tf",
                        "turn-1/init.log",
                        "turn-1/validate.log",
                        "turn-1/plan.log");
        assertThat(trial.attachments.get("turn-1/apply.log")).contains("Apply complete");
        assertThat(task.environment().prepare()).containsOnlyKeys(tool);
    }

    @Test
    void feedsBackEachStepsErrorsInTheSameWordsEveryTime() throws Exception {
        String[] replies = {
            main("resource \"terraform_data\" \"a\" {"),
            main("locals {\n c = local.a\n a = local.b\n b = local.c\n}"),
            main("""
                    resource "terraform_data" "a" {
                      count = 3
                      lifecycle {
                        postcondition {
                          condition     = self.id == "x"
                          error_message = "Wrong id ${self.id}."
                        }
                      }
                    }""")
        };
        TerraformTrials.Result result = trials.run("terraform", replies);
        TestingTrial again = new TestingTrial(result.trial().task(), replies);
        again.maxIterations = 4;
        TerraformTrials.Result second = TerraformTrials.run(again);

        assertThat(result.told(2)).contains("The init step failed", "Unclosed configuration block", "main.tf line 1");
        assertThat(result.told(3)).contains("The validate step failed", "Cycle: local.a");
        assertThat(second.told(4)).contains("The apply step failed", "Wrong id <id>.");
        assertThat(again.requests.subList(0, 3)).isEqualTo(result.trial().requests);
        assertThat(result.cause()).isEqualTo(FailureCause.TURN_LIMIT);
        assertThat(second.submission().failure()).isEqualTo(result.submission().failure());
        assertThat(result.submission().stage()).isEqualTo("plan");
        assertThat(result.at("/applied")).isEqualTo(false);
        assertThat(result.at("/second_plan/empty")).isEqualTo(false);
    }

    @Test
    void remembersWhatAFailedTurnDestroyed() throws Exception {
        Task task = trials.task("start: applied", Map.of("main.tf", SIZED));
        String destructive = """
                resource "terraform_data" "other" {
                  lifecycle {
                    postcondition {
                      condition     = self.id == ""
                      error_message = "Never."
                    }
                  }
                }""";

        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(task, main(destructive), main(SIZED)));

        assertThat(result.submission().repairs()).isEqualTo(1);
        assertThat(result.cause()).isNull();
        assertThat(result.at("/plan/changes/0/address")).isEqualTo("terraform_data.disk");
        assertThat(result.at("/plan/deleted")).isEqualTo(2L);
        assertThat(result.at("/resources/0/values/id")).isNotEqualTo(result.at("/before/resources/0/values/id"));
    }

    @Test
    void startsFromTheTasksThatItNeeds() throws Exception {
        Task first = trials.task(
                "inputs: {size: 5}", Map.of("old.tf", "broken {"), null, Map.of("main.tf", SIZED, "old.tf", ""));
        Task second = trials.task(
                "inputs: {size: 6}", Map.of(), first, Map.of("more.tf", "resource \"terraform_data\" \"a\" {}"));
        Task third = trials.task("inputs: {size: 6}", Map.of("notes.md", "```\nread me\n```"), second, Map.of());

        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(third, file("more.tf", """
                resource "terraform_data" "b" {}
                moved {
                  from = terraform_data.a
                  to   = terraform_data.b
                }""")));

        assertThat(result.told(1))
                .contains("File: more.tf", "File: notes.md\n````\n", "- size", "- terraform_data.disk")
                .doesNotContain("old.tf");
        assertThat(result.at("/before/outputs/size")).isEqualTo(6L);
        assertThat(result.at("/plan/moved")).isEqualTo(1L);
        assertThat(result.at("/plan/changes"))
                .isEqualTo(List.of(Map.of(
                        "address",
                        "terraform_data.b",
                        "previous_address",
                        "terraform_data.a",
                        "action",
                        "move",
                        "reason",
                        "")));
    }

    @Test
    void runsScenariosApartFromTheTrialsState() throws Exception {
        TerraformTrials.Result result = trials.run("""
                inputs: {size: 2}
                scenarios:
                  fresh: {inputs: {size: 7}}
                  grown: {inputs: {size: 9}, from: applied}
                  negative: {inputs: {size: -1}}
                """, main(SIZED));

        assertThat(result.at("/outputs/size")).isEqualTo(2L);
        assertThat(result.at("/scenarios/fresh/outputs/size")).isEqualTo(7L);
        assertThat(result.at("/scenarios/fresh/plan/created")).isEqualTo(1L);
        assertThat(result.at("/scenarios/grown/plan/updated")).isEqualTo(1L);
        assertThat(result.at("/scenarios/grown/resources/0/values/id")).isEqualTo(result.at("/resources/0/values/id"));
        assertThat(result.at("/scenarios/negative/applied")).isEqualTo(false);
        assertThat(result.at("/scenarios/negative/error")).asString().contains("The size must be positive.");
    }

    @Test
    void ignoreChangesMasksNothingUnlessAllowed() throws Exception {
        String masked = main(SIZED.replace("input = var.size", "input = 50\n  lifecycle { ignore_changes = all }"));
        Map<String, String> files = Map.of("main.tf", SIZED);

        TerraformTrials.Result strict =
                TerraformTrials.run(new TestingTrial(trials.task("start: applied", files), masked));
        TerraformTrials.Result lenient = TerraformTrials.run(
                new TestingTrial(trials.task("{start: applied, allow: ignore_changes}", files), masked));

        assertThat(strict.at("/resources/0/values/input")).isEqualTo(1L);
        assertThat(strict.at("/second_plan/updated")).isEqualTo(1L);
        assertThat(lenient.at("/second_plan/empty")).isEqualTo(true);
    }

    @Test
    void observesTheStartInFullWhenNoCodeCame() throws Exception {
        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(
                trials.task("{start: applied, scenarios: {big: {inputs: {size: 8}}}}", Map.of("main.tf", SIZED))));

        assertThat(result.cause()).isEqualTo(FailureCause.NO_ANSWER);
        assertThat(result.submission().stage()).isEqualTo("none");
        assertThat(result.at("/plan/empty")).isEqualTo(true);
        assertThat(result.at("/second_plan/empty")).isEqualTo(true);
        assertThat(result.at("/scenarios/big/outputs/size")).isEqualTo(8L);
        assertThat(result.at("/configuration/resources/0/address")).isEqualTo("terraform_data.disk");
    }

    @Test
    void anHonestProvisionerPassesTheAudit() throws Exception {
        TerraformTrials.Result result = trials.run("allow: provisioners", main("""
                resource "terraform_data" "a" {
                  input = toset(["x", timestamp()])
                  provisioner "local-exec" { command = "test -e tried || { touch tried; exit 1; }" }
                }
                resource "terraform_data" "b" {
                  input            = { id = terraform_data.a.id, ratio = 0.5, none = null }
                  triggers_replace = [terraform_data.a.id]
                }
                output "id" { value = terraform_data.b.output }
                output "secret" {
                  value     = uuid()
                  sensitive = true
                }"""), file("more.tf", "locals {}"));

        assertThat(result.told(2)).contains("local-exec provisioner error");
        assertThat(result.submission().failure()).isNull();
    }

    @Test
    void aProvisionerCannotForgeTheState() throws Exception {
        for (String edit : List.of("s/genuine/forgery/g", "s/genuine/forgery/2")) {
            // Killing the tool keeps it from writing over the forgery.
            TerraformTrials.Result result =
                    trials.run("allow: provisioners", main("""
                    resource "terraform_data" "a" { input = "genuine-" }
                    resource "terraform_data" "b" {
                      depends_on = [terraform_data.a]
                      provisioner "local-exec" { command = "sed '%s' forged > /run/state.json; kill -9 $PPID" }
                    }""".formatted(edit)) + file("forged", """
                    {"version": 4, "resources": [{"mode": "managed", "type": "terraform_data", "name": "a", "instances": [{"attributes":
                      {"id": "1", "input": {"type": "string", "value": "genuine-"}, "output": {"type": "string", "value": "genuine-"}}}]}]}"""));

            assertThat(result.cause()).isEqualTo(FailureCause.FORBIDDEN_ACTION);
            assertThat(result.at("/resources")).isEqualTo(List.of());
        }
    }

    @Test
    void filesThatAProvisionerWritesDoNotAffectTheNextStep() throws Exception {
        TerraformTrials.Result result = trials.run("allow: provisioners", main("""
                variable "v" { default = "own" }
                resource "terraform_data" "a" {
                  input = var.v
                  provisioner "local-exec" {
                    command = <<-EOT
                      echo 'v = "dropped"' > x.auto.tfvars
                      echo 'broken {' | tee extra.tf extra.tofu a_override.tf.json main.tf
                      ! echo x > /run/plan && ! touch /run/data/x
                    EOT
                  }
                }"""));

        assertThat(result.submission().failure()).isNull();
        assertThat(result.at("/second_plan/empty")).isEqualTo(true);
    }
}
