package dev.shakedown.results.dotai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.results.failures.FailureCategory;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class ReaderLimitsTest {
    @TempDir
    Path folder;

    @Test
    void aReportMayHoldAnyNumberOfEscapes() throws IOException {
        assertThat(report("<testsuite><testcase><failure>" + "&lt;".repeat(150_000)
                        + "</failure></testcase></testsuite>"))
                .hasSize(1);
    }

    @Test
    void aReportMayNotNestWithoutEnd() {
        assertThatThrownBy(() -> report("<testsuite>".repeat(50_000)))
                .isInstanceOf(UserError.class)
                .hasMessageEndingWith("is nested more than 100 deep");
    }

    @Test
    void aTimeAtTheEndOfTheCalendarIsNoTime() throws IOException {
        assertThat(report("<testsuite timestamp='+999999999-12-31T23:59:59' time='2000000000'><testcase/></testsuite>")
                        .getFirst()
                        .window())
                .isNull();
    }

    @Test
    @Quickly
    void longMessagesAreReadInOnePass() {
        assertThat(FailureNote.read(Json.MAPPER.createObjectNode().put("time_to_failure", " ".repeat(500_000) + "7"))
                        .map(FailureNote::timeToFailure))
                .contains(Duration.ofMillis(7));
        assertThat(FailureKinds.of(new JunitCase.TestFailure("", "", "kubectl get pods ".repeat(30_000))))
                .isEqualTo(FailureCategory.CAPABILITY);
    }

    private List<JunitCase> report(String xml) throws IOException {
        return JunitReader.read(Files.writeString(folder.resolve("report.xml"), xml), List.of());
    }

    @Test
    void aNumberIsNotWrittenOutInFull() throws IOException {
        String record = "{\"performance\":{\"model_version\":\"m\"},\"metadata\":{},\"x\":[1E+99999,1.50]}\n";
        assertThat(RecordJson.line(RecordJson.read(Files.writeString(folder.resolve("a.jsonl"), record))
                        .getFirst()))
                .isEqualTo(record);
    }
}
