package dev.shakedown.engine.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuickTier
class CodeMutatorTest {
    private static List<String> edits(String text, CodeSyntax syntax) {
        return CodeMutator.editsOf(text, syntax, Map.of("port", 8000L, "host", "web")).stream()
                .map(edit -> edit.kind().label() + " " + (edit.from() + 1) + "-" + edit.to() + " "
                        + String.join("", edit.replacement()).strip())
                .map(String::strip)
                .toList();
    }

    @Test
    void spoilsCodeAndNotItsCommentsOrProse() {
        assertThat(edits("""
                # 1 comment
                /* 2 more
                   lines */

                variable "size" {
                  description = "Up to 3"
                  default     = {{port}} # 4
                  name        = "db"
                }
                """, CodeSyntax.ofFile("main.tf").orElseThrow()))
                .containsExactly(
                        "drop-block 5-9",
                        "drop-line 7-7",
                        "comment 7-7 # default     = {{port}} # 4",
                        "number 7-7 default     = 8001 # 4",
                        "drop-line 8-8",
                        "comment 8-8 # name        = \"db\"",
                        "name 8-8 name        = \"dbx\"");
        assertThat(CodeSyntax.ofFile("docs/README.md")).isEmpty();
    }

    @Test
    void passesOverCommandsThatOnlyLookButNotOverThoseThatAreWrittenDown() {
        assertThat(edits("""
                #!/bin/sh
                set -eu
                grep -c 'a|b' log 2>&1 | head -3
                cat >/opt/run <<'END'
                ls
                END
                if true; then
                  chmod 0640 "$1"
                fi
                """, CodeSyntax.COMMANDS))
                .containsExactly(
                        "drop-block 4-6",
                        "drop-line 5-5",
                        "comment 5-5 # ls",
                        "drop-block 7-9",
                        "drop-line 8-8",
                        "comment 8-8 # chmod 0640 \"$1\"",
                        "number 8-8 chmod 0641 \"$1\"");
    }

    @Test
    void leavesNumbersThatMeanNothing() {
        assertThat(edits("sed -i 's/[0-9a-z0-9]//' $1 2>&1 || exit 1", CodeSyntax.COMMANDS))
                .noneMatch(edit -> edit.startsWith("number"));
        assertThat(edits("exit 0", CodeSyntax.COMMANDS)).contains("number 1-1 exit 1");
    }
}
