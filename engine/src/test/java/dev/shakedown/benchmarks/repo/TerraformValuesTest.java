package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What checks see of Terraform code, by the real tool and its built-in provider. */
class TerraformValuesTest {
    private static final String STATE = """
            {"version": 4, "serial": 1, "lineage": "test", "resources": [
              {"mode": "managed", "type": "terraform_data", "name": "disk",
               "provider": "provider[\\"terraform.io/builtin/terraform\\"]",
               "instances": [{"schema_version": 0, "attributes": {"id": "disk-1", "input": null, "output": null,
                 "triggers_replace": {"value": "small-${var.site}", "type": "string"}}}]}]}
            """;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    @Test
    void valuesAreTheToolsOwnAndUnknownOnesNameTheirSource() throws IOException {
        cli.write("suite/task/files/main.tf", """
                terraform {
                  backend "http" {}
                }
                variable "site" {
                  validation {
                    condition     = var.site == "north"
                    error_message = "There is one site."
                  }
                }
                """);
        cli.write("suite/task/solution/web/main.tf", """
                variable "names" { type = set(string) }
                variable "options" { type = object({ port = optional(number, 80) }) }
                resource "terraform_data" "host" {
                  for_each = var.names
                  input    = var.options.port
                }
                output "ids" { value = { for name, host in terraform_data.host : name => host.id } }
                """);
        cli.write("suite/task/solution/more.tf", """
                module "web" {
                  source  = "./web"
                  names   = ["a", "b"]
                  options = {}
                }
                data "terraform_remote_state" "far" { backend = "local" }
                locals { first = module.web.ids["a"] }
                resource "terraform_data" "copy" {
                  count = "2"
                  input = {
                    address = cidrhost("10.0.0.0/22", 900)
                    near    = "old"
                  }
                  lifecycle {
                    ignore_changes = [ # Not input.
                      triggers_replace]
                  }
                }
                moved {
                  from = terraform_data.old
                  to   = terraform_data.copy
                }
                output "name" { value = "db-${var.site}" }
                variable "key" { sensitive = true }
                variable "port" { default = 80 }
                output "digest" {
                  description = "Of the key."
                  value       = md5( var.key )
                  sensitive   = true
                }
                output "fixed" { value = 3 }
                output "size" { value = var.site == "south" ? 2 : 1 }
                output "constant" { value = "$${var.site}" }
                output "note" {
                  value = <<-TEXT
                    See ${local.first}
                  TEXT
                }
                """);
        cli.write("suite/task/solution/more_override.tf", """
                resource "terraform_data" "copy" {
                  input = { address = cidrhost("10.0.0.0/22", 900), near = local.first }
                }
                """);
        cli.write("suite/task/task.yaml", """
                prompt: Add hosts.
                environment: {type: repository, validators: [terraform], other_inputs: [{site: south}]}
                checks:
                  - expect: terraform.planned && terraform.error == '' && terraform.plan.created == 4
                  - expect: >
                      terraform.resources.filter(r, r.module == 'module.web').map(r, [r.address, r.values.input])
                      == [['module.web.terraform_data.host["a"]', 80], ['module.web.terraform_data.host["b"]', 80]]
                  - expect: >
                      terraform.resources.exists(r, r.address == 'terraform_data.copy[1]'
                        && r.values.input == {'address': '10.0.3.132', 'near': '${module.web.terraform_data.host["a"].id}'}
                        && r.values.lifecycle == [{'ignore_changes': '${[triggers_replace]}'}])
                  - expect: terraform.outputs.note.value == 'See ' + terraform.resources.filter(r, r.name == 'host')[0].id + '\\n'
                  - expect: terraform.outputs.name.value == 'db-${var.site}' && terraform.outputs.constant.value == '$${var.site}'
                  - expect: "'output.name' in terraform.variables.site.reaches"
                  - expect: terraform.others[0].outputs.name.value == 'db-south' && terraform.others[0].differences == ['output.digest', 'output.size']
                  - expect: terraform.variables.key.required && !terraform.variables.port.required
                  - expect: terraform.code.exists(b, b.name == 'digest' && b.source == 'sensitive=true value=md5(var.key)')
                  - expect: >
                      terraform.resources.exists(r, r.address == 'terraform_data.copy[1]'
                        && r.after == ['module.web.terraform_data.host'] && 'input.address=10.0.3.132' in r.settings)
                  - expect: terraform.resources.exists(r, r.name == 'host' && r.after == [])
                  - expect: terraform.modules[0].source == './web' && terraform.modules[0].inputs.names == ['a', 'b']
                  - expect: "terraform.moved == [{'from': 'terraform_data.old', 'to': 'terraform_data.copy'}]"
                """);

        assertThat(cli.run("validate ./suite").expect(0).out()).contains("1 valid");
    }

    @Test
    void aPriorStateShowsAReplacementAndIsKeptFromTheModel() throws IOException {
        String code = """
                variable "site" {}
                resource "terraform_data" "%s" { triggers_replace = "%s-${var.site}" }
                """;
        cli.write("suite/task/files/live.tfstate", STATE);
        cli.write("suite/task/files/main.tf", code.formatted("disk", "small"));
        cli.write("suite/task/solution/main.tf", code.formatted("volume", "small") + """
                moved {
                  from = terraform_data.disk
                  to   = terraform_data.volume
                }
                """);
        cli.write("suite/task/wrong/resizes/main.tf", code.formatted("disk", "large"));
        cli.write("suite/task/wrong/stops-the-plan/more.tf", "output \"size\" { value = tonumber(var.site) }");
        cli.write("suite/task/task.yaml", """
                prompt: Call it a volume.
                environment: {type: repository, validators: [terraform], state: live.tfstate}
                checks:
                  - {name: stays, expect: "terraform.plan.replaced == 0 && terraform.resources[0].id == 'disk-1'"}
                  - {file: live.tfstate, exists: false}
                may_change:
                  files: ['*.tf']
                  resources: [terraform_data.disk: [name]]
                caught_by:
                  resizes: [stays, nothing else changed]
                """);

        assertThat(cli.run("validate ./suite --verbose").expect(0).out())
                .contains("1 valid", "the commit does not plan");
    }

    @Test
    void codeThatDoesNotPlanBeforeTheCommitHasItsArgumentsUnlessTheTaskCountsOnAPlan() throws IOException {
        String task = """
                prompt: Add a port.
                environment: {type: repository, validators: [terraform]%s}
                checks:
                  - expect: "!terraform.planned && terraform.resources.map(r, r.values.input) == [443]"
                """;
        cli.write("suite/task/files/main.tf", """
                variable "block" {}
                output "first" { value = cidrhost(var.block, 1) }
                """);
        cli.write("suite/task/solution/port.tf", "resource \"terraform_data\" \"port\" { input = 400 + 43 }");
        cli.write("suite/task/task.yaml", task.formatted(""));
        assertThat(cli.run("validate ./suite").expect(0).out()).contains("1 valid");

        cli.write("suite/task/task.yaml", task.formatted(", inputs: {block: wide}"));
        assertThat(cli.run("validate ./suite").out()).contains("the repository does not plan before any change");
    }
}
