package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuickTier
class DeclaredSettingsTest {
    private static final TerraformFiles CODE = new TerraformFiles(FileTree.ofText(Map.of(
            "main.tf", """
                variable "users" { type = list( /* logins */ string ) }
                variable "free" {}
                # ignore_changes = [commented]
                resource "vm" "a" {
                  note = "ignore_changes = [quoted]"
                  lifecycle { /* one line */ ignore_changes = [
                    template, # and not name_label
                    disk[0].size, "cpus", "network[0].attached", tags["a,b"],
                  ] }
                }
                """,
            ".draft.tf", "variable \"users\" { type = bool }",
            "inner/main.tf", """
                variable "inner" { type = number }
                resource "vm" "b" {
                  lifecycle { ignore_changes = all }
                }
                """)));

    @Test
    void givesTheTypesOfTheRootVariables() {
        assertThat(DeclaredSettings.variableTypes(CODE)).isEqualTo(Map.of("users", "list(string)", "free", "any"));
    }

    @Test
    void givesOneTypeOneFormHoweverItIsWritten() {
        TerraformFiles code = new TerraformFiles(FileTree.ofText(Map.of("main.tf", """
            variable "a" { type = object({ size = optional(number, 1), pair = tuple([string, bool]) }) }
            variable "b" {
              type = object({
                pair : tuple([
                  string,
                  bool,
                ])
                size = optional(number, 1) # at least
              })
            }
            """)));

        assertThat(DeclaredSettings.variableTypes(code).values())
                .hasSize(2)
                .containsOnly("object({pair=tuple([string,bool]),size=optional(number,1)})");
    }

    @Test
    void givesWhatEachBlockOfTheRootModuleSets() {
        TerraformFiles code =
                new TerraformFiles(FileTree.ofText(Map.of("main.tf", """
            variable "port" {
              # nullable = false
              validation { condition = var.port > 0 }
              validation { condition = var.port < 9 }
            }
            resource "vm" "a" {
              name = "a b"
              lifecycle { prevent_destroy = true }
            }
            """, "inner/main.tf", "variable \"inner\" {}")));

        assertThat(DeclaredSettings.declarations(code))
                .isEqualTo(Map.of(
                        "variable.port", Map.of("validation.condition", "var.port>0\nvar.port<9"),
                        "resource.vm.a", Map.of("name", "\"a b\"", "lifecycle.prevent_destroy", "true")));
    }

    @Test
    void saysWhetherEachRemovedBlockDestroys() {
        TerraformFiles code = new TerraformFiles(FileTree.ofText(Map.of("main.tf", """
            removed {
              from = vm.a
              lifecycle { destroy = false }
            }
            removed {
              from = vm.b
              # lifecycle { destroy = false }
            }
            """)));

        assertThat(DeclaredSettings.removedBlocks(code))
                .hasToString("[{from=vm.a, destroy=false}, {from=vm.b, destroy=null}]");
    }

    @Test
    void givesTheIgnoredArgumentsOfEveryModule() {
        assertThat(DeclaredSettings.ignoredChanges(CODE))
                .containsExactly("all", "cpus", "disk", "network", "tags", "template");
    }
}
