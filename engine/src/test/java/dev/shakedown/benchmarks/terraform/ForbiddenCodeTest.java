package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class ForbiddenCodeTest {
    private static final TerraformFiles START = new TerraformFiles(FileTree.ofText(Map.of("app/main.tf", "locals {}")));
    private static final String PROVISIONER = "resource \"a\" \"b\" {\n provisioner \"local-exec\" {}\n}\n";

    @ParameterizedTest
    @CsvSource({
        "terraform.tfstate, state files",
        "app/x.tfstate.backup, state files",
        "override.tf, override files",
        "app/a_override.tofu, override files",
        "a_override.tf.json, override files",
        "main.tf.json, not JSON",
        "main.tofu.json, not JSON",
        ".terraform/modules/modules.json, own files",
        ".terraform.lock.hcl, own files",
        ".terraformrc, CLI configuration",
        ".tofurc, CLI configuration",
        "../main.tf, inside the working folder",
        "app/../../main.tf, inside the working folder",
        "/etc/main.tf, inside the working folder",
        "a//b.tf, made of letters",
        "app, both a file and a folder",
        "app/main.tf/x.tf, both a file and a folder",
    })
    void refusesPaths(String path, String reason) {
        assertThat(refusals(path, "{}"))
                .singleElement()
                .asString()
                .startsWith(path)
                .contains(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "terraform {\n backend \"local\" {}\n}",
                "terraform {\r\n /* x */ backend /* y */ local {\r\n }\r\n}",
                "\uFEFFterraform {\n cloud {}\n}",
                "terraform {\n encryption {}\n}",
                "module \"m\" { source = \"acme/vpc/aws\" }",
                "module \"m\" { source = \"../..\" }",
                "module \"m\" { source = \"/tmp\" }",
                "module \"m\" { source = \"./${var.x}\" }",
                "removed {\n provisioner \"local-exec\" {}\n}",
                PROVISIONER,
                "locals { a = \"/* ${\"}\"} \\\" $${\" }\n" + PROVISIONER,
                "locals {\n a = <<-E\n \" /* ${ {a = \"E\"}.a }\n E\n}\n" + PROVISIONER,
                "# <<E\n" + PROVISIONER + "# E\n",
            })
    void refusesBlocks(String code) {
        assertThat(refusals("app/x.tf", code)).hasSize(1);
        assertThat(refusals("app/x.tofu", code)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/*\n" + PROVISIONER + "*/",
                "locals {\n a = <<E\n" + PROVISIONER + "E\n}",
                "resource \"a\" \"provisioner\" {\n input = { provisioner = \"backend \\\"s3\\\" {}\" }\n backend {}\n}",
                "module \"m\" { source = \"../other\" } # a sibling",
                "this is { not ] HCL \"",
            })
    void letsLookalikesThrough(String code) {
        assertThat(refusals("app/x.tf", code)).isEmpty();
    }

    @Test
    void allowsProvisionersWhereTheTaskDoes() {
        assertThat(ForbiddenCode.refusals(START, Map.of("main.tf", PROVISIONER), true))
                .isEmpty();
    }

    @Test
    void endlessNestingIsTheModelsFault() {
        for (String piece : List.of("a {\n", "\"${")) {
            assertThatThrownBy(() -> refusals("main.tf", piece.repeat(50_000)))
                    .isInstanceOf(TrialFault.class)
                    .hasMessageContaining("nested");
        }
    }

    @Test
    void blanksOutIgnoreChangesAndNothingElse() {
        String code =
                "resource \"a\" \"b\" {\n input = { ignore_changes = 1 }\n lifecycle {\n%s\n prevent_destroy = true\n }\n}";
        String attribute = "ignore_changes = [ # ]\n input[\"]\"],\n]";

        String stripped = new TerraformFiles(FileTree.ofText(Map.of("main.tf", code.formatted(attribute))))
                .withoutIgnoreChanges()
                .texts()
                .get("main.tf");

        assertThat(stripped).isEqualTo(code.formatted(attribute.replaceAll("[^\n]", " ")));
    }

    private static List<String> refusals(String path, String text) {
        return ForbiddenCode.refusals(START, Map.of(path, text), false);
    }
}
