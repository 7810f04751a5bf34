package dev.shakedown.results.dotai;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** dot-ai's files, after other programs or an editor have saved them. */
@QuickTier
class SavedFilesTest {
    @TempDir
    Path folder;

    private Path record(String time) throws IOException {
        return Files.writeString(folder.resolve("a.jsonl"), """
                {"performance": {"model_version": "m"}, "metadata": {"timestamp": "%s"}}\r
                """.formatted(time), UTF_16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2025-10-14T12:00:00+0200", "2025-10-14T12:00:00+02:00", "2025-10-14 10:00:00"})
    void aTimeIsReadInEachSpelling(String time) throws IOException {
        Path file = record(time);
        assertThat(RecordSummary.of(file, 0, RecordJson.read(file).getFirst()).time())
                .isEqualTo(Instant.parse("2025-10-14T10:00:00Z"));
    }

    @Test
    void anAmbiguousTimeIsNamed() throws IOException {
        Path file = record("01/02/2025 10:00");
        assertThatThrownBy(() -> RecordJson.read(file)).hasMessageContaining("'01/02/2025 10:00' must be written as");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1200.5", "1,200.5", "1200,5", "1.200,5"})
    void aTestsLengthIsReadInEachLocale(String seconds) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.xml"), "<testsuite><testcase name='a' time='" + seconds + "'/></testsuite>");
        assertThat(JunitReader.read(file, List.of()).getFirst().duration()).isEqualTo(Duration.ofMillis(1_200_500));
    }

    @Test
    void aDebugFileMayHaveSpacesAtItsLineEnds() throws IOException {
        Files.writeString(
                folder.resolve("a_response.md"), "Timestamp: 2025-10-14T10:00:00Z \r\n--- \r\n**Steps (6)**: \r\n");
        assertThat(DebugFile.readAll(folder, problem -> fail(problem)))
                .extracting(DebugFile::steps)
                .containsExactly(6);
    }
}
