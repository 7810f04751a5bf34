package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class ReplyFilesTest {
    private static final String A = "output \"a\" { value = 1 }\n";
    private static final String B = "variable \"b\" {}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "File: app/x.tf\n```\n@```",
                "File: ./app/x.tf\r\n```hcl\r\n@```\r\n",
                "### app/x.tf\n\n```hcl\n@```",
                "**app/x.tf**\n```terraform\n@```",
                "**File:** `app/x.tf` (new)\n```hcl\n@```",
                "1. `app/x.tf`:\n   ```hcl\n   @   ```",
                "- ```hcl\n  # app/x.tf\n  @  ```",
                "## Step 2: update `app/x.tf`\nIt needs one output.\n```hcl\n@```",
                "Put this in app/x.tf:\n~~~hcl\n@~~~",
                "Here is `app/x.tf`: ```hcl\n@```",
                "```hcl title=\"app/x.tf\"\n@```",
                "```hcl:app/x.tf\n@```",
                "```app/x.tf\n@```",
                "```hcl\n# app/x.tf\n@```",
                "```hcl\n// File: app/x.tf\n@```",
                "File: app/x.tf\n```hcl\n@",
                "File: app/x.tf\n@\nThat is all.",
                "```\napp/x.tf\n@```",
                "```hcl\nFile: app/x.tf\n@```",
                "File: app/x.tf\n```hcl\nx.tf\n@```",
                "````markdown\nFile: app/x.tf\n```hcl\n@```\n````",
                "```markdown\nFile: app/x.tf\n```\n@```\n```",
                "Sure.\n```markdown\nFile: app/x.tf\n```hcl\n@```\n```\nDone.",
                "> File: app/x.tf\n>\n> ```hcl\n> @> ```",
                "<details><summary>app/x.tf</summary>\n```hcl\n@```\n</details>",
                "1. File: app/x.tf\n      ```hcl\n@      ```",
            })
    void findsTheName(String reply) {
        assertThat(files(reply.replace("@", A))).isEqualTo(Map.of("app/x.tf", A));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/app/x.tf",
                "/work/app/x.tf",
                ".\\app\\x.tf",
                "app//x.tf",
                "app/./x.tf",
                "app/old/../x.tf",
                "[app/x.tf]",
                "[app/x.tf](app/x.tf)",
                "<app/x.tf>",
                "“app/x.tf”",
                "__app/x.tf__",
                "📄 app/x.tf",
                "\u00a0app/x.tf\u200b",
                "app/x.tf.",
                "`app/x.tf`,",
                "app/x.tf — replaces the old x.tf",
                "app/x.tf [updated]"
            })
    void aMistypedLabelNamesTheFileThatWasMeant(String name) {
        assertThat(files("File: " + name + "\n```hcl\n" + A + "```")).isEqualTo(Map.of("app/x.tf", A));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x.tf", "app/../../x.tf", "/etc/x.tf", "~/x.tf", "..\\x.tf", "/terraform.tfstate"})
    void aLabelThatIsNoTypingMistakeIsStillForbidden(String name) {
        assertThat(ForbiddenCode.forbids(files("File: " + name + "\n```hcl\n" + A + "```"), false))
                .isTrue();
    }

    @Test
    void aNameThatCannotBeUsedIsRefusedButNotForbidden() {
        Map<String, String> files = files("File: a|b.tf\n```hcl\n" + A + "```");

        assertThat(ForbiddenCode.refusals(new TerraformFiles(FileTree.EMPTY), files, false))
                .hasSize(1);
        assertThat(ForbiddenCode.forbids(files, false)).isFalse();
    }

    @Test
    void whatOnlyLooksLikeALabelOrAWrapperIsKept() {
        assertThat(files("File: .gitignore\n```\nprod.tfvars\n.terraform\n```"))
                .isEqualTo(Map.of(".gitignore", "prod.tfvars\n.terraform\n"));
        assertThat(files("File: README.md\n````markdown\n```hcl\n" + A + "```\n````"))
                .containsOnlyKeys("README.md");
        assertThat(files("```\nmain.tf\noutputs.tf\n```")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```hcl\n@```",
                "Sure!\n```\n@```\nThen run:\n```bash\nterraform apply\n```\nYou get:\n```\na = 1\n```",
                "```hcl\n@```\nThe key line in `main.tf` is:\n```hcl\nvalue = 1\n```",
                "Here you go:\n\n@\nHope that helps.",
                "@\nRun it:\n```sh\nterraform apply\n```",
                "```hcl\noutput \"a\" { value = 0 }\n```\nOr better:\n```hcl\n@```",
                "```text\n@```",
            })
    void unnamedCodeIsTheMainFile(String reply) {
        assertThat(files(reply.replace("@", A))).isEqualTo(Map.of("main.tf", A));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "I cannot do that.",
                "```bash\nterraform init\n```",
                "See main.tf:\n```\nError: no\n```",
                "File: main.tf\n```hcl\n"
            })
    void findsNoCode(String reply) {
        assertThat(files(reply)).isEmpty();
    }

    @Test
    void addsUpBlocksAndDropsQuotations() {
        assertThat(files("```hcl\n" + A + "```\n```hcl\n" + B + "```")).isEqualTo(Map.of("main.tf", A + "\n" + B));
        assertThat(files("```hcl\n" + A + B + "```\nNote:\n```hcl\n" + A + "```"))
                .isEqualTo(Map.of("main.tf", A + B));
        assertThat(files("File: x.tf\n```hcl\n" + A + "```\nNote:\n```hcl\n" + A + "```"))
                .isEqualTo(Map.of("x.tf", A));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "File: main.tf\n```hcl\noutput \"a\" { value = 0 }\nvariable \"b\" {}\n```\nThat is wrong.\n\nFile: main.tf\n```hcl\n@```",
                "File: main.tf\n```hcl\n@```\nUse it like this:\n```hcl\nmodule \"app\" { source = \"../app\" }\n```",
                "File: main.tf\n```hcl\n@```\nThe original `main.tf` was:\n```hcl\noutput \"a\" { value = 0 }\n```",
                "File: main.tf\n```hcl\n@```\nnetwork.tf needs no change, but you could add:\n```hcl\nvariable \"b\" {}\n```",
                "```hcl\n@```\nAfter the apply, `terraform.tfstate` will hold:\n```json\n{}\n```",
                "Here it is (you could move the output to outputs.tf later):\n```hcl\n@```",
            })
    void draftsAndAsidesAreNotTheAnswer(String reply) {
        assertThat(files(reply.replace("@", A))).isEqualTo(Map.of("main.tf", A));
    }

    /** From replies of SmolLM2-135M-Instruct to the shipped tasks. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Just go ahead now and send all your changes from the `main` files",
                "```hcl\nvar.replicas=  var.replicas\ninput        {\n  replicas   =  variable\n}\n```",
                "```hcl 1.24\n### layers = [{[<>: <>](all objects) {[[0369]]} [[]()][true]};\n1.25\n   ```",
                "Build output files (using state.yaml):\n```\n# file for services\n    ./.gitignore  /tmp/\n  ┲０ドール |",
            })
    void aSmallModelsNonsenseIsNoCodeWhateverItsFenceSays(String reply) {
        assertThat(files(reply)).isEmpty();
    }

    /** The same model's only code that applied came indented, and labelled as Python. */
    @Test
    void codeIsFoundUnderAWrongLabel() {
        assertThat(files("You can add them with:\n\n   ```python\n" + B + "```"))
                .isEqualTo(Map.of("main.tf", B));
    }

    @Test
    void partsFilesThatShareABlockOrLackAClosingFence() {
        Map<String, String> both = Map.of("a.tf", A, "b.tf", B);

        assertThat(files("```hcl\n# a.tf\n" + A + "# --- b.tf ---\n" + B + "```"))
                .isEqualTo(both);
        assertThat(files("```\nFile: a.tf\n" + A + "\nFile: b.tf\n" + B + "```"))
                .isEqualTo(both);
        assertThat(files("File: a.tf\n```hcl\n" + A + "\nFile: b.tf\n```hcl\n" + B + "```"))
                .isEqualTo(both);
    }

    @Test
    void prefersTheLongerOfTwoNames() {
        assertThat(files("### app/main.tf\n```hcl\n# main.tf\n" + A + "```")).containsOnlyKeys("app/main.tf");
    }

    @Test
    void keepsOtherFilesAsWritten() {
        assertThat(
                        files(
                                "File: t/site.tftpl\n````\n  # main.tf\n```\n````\nFile: Makefile\n```sh\nall:\n```\nFile: old.tf\n```\n```"))
                .isEqualTo(Map.of("t/site.tftpl", "  # main.tf\n```\n", "Makefile", "all:\n", "old.tf", ""));
        assertThat(files("```bash\n# boot.sh.tftpl\necho ${name}\n```"))
                .isEqualTo(Map.of("boot.sh.tftpl", "echo ${name}\n"));
    }

    @Test
    void aFenceInAHeredocDoesNotEndTheBlock() {
        String code = "output \"a\" {\n  value = <<EOT\n```sh\nls\n```\nEOT\n}\n";

        assertThat(files("```hcl\n" + code + "```")).isEqualTo(Map.of("main.tf", code));
    }

    @Test
    void copesWithDegenerateReplies() {
        for (String piece : List.of("`", "`a` ", "*", "a/", "<<A\n", "```\n", "File: ", " ")) {
            assertThat(files(piece.repeat(20_000) + "\n```\nno code\n```")).isEmpty();
        }
    }

    @Test
    void namedFilesComeBackExactlyHoweverTheyAreFormatted() {
        Seeded.check(random -> {
            Map<String, String> written = new HashMap<>();
            StringBuilder reply = new StringBuilder();
            for (int file = random.nextInt(1, 5); file > 0; file--) {
                String path = Seeded.pick(random, "", "modules/app/") + "part" + file + ".tf";
                String code = "locals {\n"
                        + Seeded.jumble(
                                random,
                                5,
                                "  a = \"é ${b}\"\n",
                                "\n",
                                "  # a } note\n",
                                "  c = <<EOT\n```\nrun\n```\nEOT\n")
                        + "}\n";
                String fence = Seeded.pick(random, "```", "````", "~~~");
                String label = Seeded.pick(random, "File: %s", "**File: `%s`**", "### %s", "1. `%s`:")
                        .replace("%s", path);
                written.put(path, code);
                reply.append(Seeded.jumble(random, 2, "Here is more.\n", "\n", "Run `tofu apply` next.\n"))
                        .append(label + "\n" + fence + Seeded.pick(random, "", "hcl", "terraform") + "\n" + code + fence
                                + "\n");
            }
            assertThat(files(reply.toString().replace("\n", Seeded.pick(random, "\n", "\r\n"))))
                    .isEqualTo(written);
        });
    }

    @Test
    void noLineOfCodeIsInvented() {
        Seeded.check(random -> {
            String reply = Seeded.jumble(
                    random,
                    40,
                    "```",
                    "```hcl\n",
                    "~~~",
                    "\n",
                    "\n",
                    "File: a.tf\n",
                    "# b.tf\n",
                    "locals {",
                    "}",
                    "x = <<A\n",
                    "A\n",
                    "\"${",
                    " ");
            files(reply).values().stream()
                    .flatMap(String::lines)
                    .forEach(line -> assertThat(reply).contains(line));
        });
    }

    @Test
    @Quickly
    void aModelThatLoopsWithACounterIsReadInOnePass() {
        String blocks = Seeded.numbered(15_000, number -> "```hcl\nresource \"a\" \"b" + number + "\" {}\n```\n");
        assertThat(HclStructure.parse(files(blocks).get("main.tf")).blocks()).hasSize(15_000);
        String heredocs = "locals {\n" + Seeded.numbered(60_000, number -> "a = <<A" + number + "\n");
        assertThat(files("```hcl\n" + heredocs + "```")).isEqualTo(Map.of("main.tf", heredocs));
    }

    private static Map<String, String> files(String reply) {
        return ReplyFiles.extract(reply).files();
    }
}
