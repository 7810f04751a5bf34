package dev.shakedown.util.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class DotEnvTest {
    @TempDir
    Path folder;

    @Test
    void readsWhatShellsAndEditorsWrite() throws IOException {
        String text = """
                # keys
                PLAIN=a#b
                export EXPORTED = c d  # why
                  DOUBLE="e \\"f\\" # g" # why
                SINGLE='$h\\'
                EMPTY= # nothing
                LINES="one
                two"
                """;
        Files.writeString(folder.resolve(".env"), text.replace("\n", "\r\n"), StandardCharsets.UTF_16);
        assertThat(DotEnv.under(Map.of(), folder))
                .isEqualTo(Map.of(
                        "PLAIN",
                        "a#b",
                        "EXPORTED",
                        "c d",
                        "DOUBLE",
                        "e \"f\" # g",
                        "SINGLE",
                        "$h\\",
                        "EMPTY",
                        "",
                        "LINES",
                        "one\ntwo"));
    }

    @Test
    void whatAWebPageAddsToAKeyIsDropped() throws IOException {
        Files.writeString(folder.resolve(".env"), "\u00A0A=sk-1\u00A0\n\uFEFFB=sk-2\u200B");
        assertThat(DotEnv.under(Map.of(), folder)).isEqualTo(Map.of("A", "sk-1", "B", "sk-2"));
    }

    @Test
    void theRealEnvironmentWins() throws IOException {
        Files.writeString(folder.resolve(".env"), "A=file\nB=file");
        assertThat(DotEnv.under(Map.of("A", "real"), folder)).isEqualTo(Map.of("A", "real", "B", "file"));
    }

    @Test
    void problemsNameTheLineAndNeverItsValue() throws IOException {
        Files.writeString(folder.resolve(".env"), "sk-first\nB='x' sk-second\nD=“sk-4”\nC=\"sk-third");
        assertThatThrownBy(() -> DotEnv.under(Map.of(), folder))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll(
                        ".env:1: expected NAME=value",
                        ".env:2: there is text after",
                        ".env:3: the value of D is in curly quotes",
                        ".env:4: the quote")
                .hasMessageNotContaining("sk-");
    }
}
