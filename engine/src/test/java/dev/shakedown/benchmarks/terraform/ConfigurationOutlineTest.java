package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(120)
@QuickTier
class ConfigurationOutlineTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            1 + 2 * 3                                    ; 7
            "${var.size}m"                               ; "5m"
            "a-${var.open}"                              ; "a-${var.open}"
            var.size > 3 && !false ? "big" : "small"     ; "big"
            thing.one.name                               ; "first"
            thing.one.id                                 ; "${thing.one.id}"
            thing.one.id != null ? 1 : 0                 ; 1
            [for n in [1, 2, 3] : n * 2 if n != 2]       ; [2,6]
            { for k, v in { a = 1 } : upper(k) => v }    ; {"A":1}
            cidrsubnet("10.40.0.0/16", 8, 17)            ; "10.40.17.0/24"
            cidrhost("10.40.0.0/22", 900)                ; "10.40.3.132"
            format("%s-%d", "a", var.size)               ; "a-5"
            join(",", flatten([["a"], [["b"]]]))         ; "a,b"
            contains(["a"], "a")                         ; true
            try(local.settings.absent, tonumber("4"))    ; 4
            lookup(merge(local.settings, { b = 2 }), "b"); 2
            sha1(var.open)                               ; "${sha1(${var.open})}"
            """)
    void worksOutWhatItCan(String expression, String expected) {
        JsonNode outline = outline(Map.of("main.tf", """
                variable "size" { default = 5 }
                variable "open" {}
                locals { settings = { a = 1 } }
                resource "thing" "one" { name = "first" }
                output "it" {
                  value = %s
                }
                """.formatted(expression)));
        assertThat(outline.at("/outputs/it/value")).hasToString(expected);
    }

    @Test
    void followsValuesThroughModulesAndRepetitions() {
        JsonNode outline = outline(Map.of("terraform.tfvars", "port = 80\n", "main.tf", """
                variable "port" { default = 1 }
                module "web" {
                  source   = "./web"
                  for_each = toset(["a", "b"])
                  ports    = [var.port, 443]
                }
                """, "web/main.tf", """
                variable "ports" {}
                resource "wall" "this" {
                  unset = null
                  dynamic "rule" {
                    for_each = var.ports
                    content { port = rule.value }
                  }
                }
                """));
        assertThat(outline.path("resources")).hasSize(2);
        assertThat(outline.at("/resources/1/address").asString()).isEqualTo("module.web[\"b\"].wall.this");
        assertThat(outline.at("/resources/1/values")).hasToString("{\"rule\":[{\"port\":80},{\"port\":443}]}");
    }

    @Test
    void endsOnCodeThatDescribesTooMuch() {
        StringBuilder code = new StringBuilder("resource \"thing\" \"first\" {}\nlocals {\n  v0 = \"x\"\n");
        for (int level = 1; level <= 60; level++) {
            code.append("  v%d = [local.v%d, local.v%<d]\n".formatted(level, level - 1));
        }
        code.append("}\nresource \"thing\" \"many\" {\n  count = 2000000000\n  value = local.v60\n}\n");
        assertThat(outline(Map.of("main.tf", code.toString())).path("resources"))
                .hasSizeLessThan(2);
        assertThat(outline(Map.of("main.tf", code.toString().replace("2000000000", "1")))
                        .toString())
                .hasSizeLessThan(1_000);
    }

    private static JsonNode outline(Map<String, String> files) {
        return Json.MAPPER.valueToTree(ConfigurationOutline.of(FileTree.ofText(files), ""));
    }
}
