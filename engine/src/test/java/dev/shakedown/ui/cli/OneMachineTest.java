package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where there is no Temporal. */
@Timeout(300)
class OneMachineTest {
    @Test
    void aSweepLoadsNothingOfTemporal(@TempDir Path folder) throws Exception {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            paid.questions(1);
            paid.cli.environment.put("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=classes.log:none");
            assertThat(paid.cli.start("run cases.jsonl --budget 1").waitFor())
                    .as(paid.cli.log())
                    .isZero();
            // Jackson 2's mapper comes with Temporal alone, and Vert.x would take it up.
            assertThat(Files.readAllLines(folder.resolve("classes.log")))
                    .filteredOn(line -> line.matches("(dev.shakedown.engine.(distributed.|sweep.LocalRun )"
                            + "|io.temporal.|io.grpc.|com.fasterxml.jackson.databind.ObjectMapper ).*"))
                    .singleElement()
                    .asString()
                    .startsWith("dev.shakedown.engine.sweep.LocalRun");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            worker                                          | say where Temporal is
            worker --temporal http://127.0.0.1              | a host and a port
            worker --temporal 127.0.0.1:70000               | a host and a port
            worker --environments moon                      | no kind of environment 'moon'
            run shell --heartbeat 5s                        | --heartbeat needs --temporal
            run shell --heartbeat 1s                        | from 2s to 1h
            run shell --temporal nowhere --keep             | give --keep to 'shakedown worker'
            serve --temporal nowhere --screenshots          | give --screenshots to 'shakedown worker'
            resume latest --temporal x --unsafe-no-sandbox  | give --unsafe-no-sandbox to 'shakedown worker'
            """)
    void badArgumentsAreRefused(String line, String message, @TempDir Path folder) {
        assertThat(new TestingCli(folder).run(line).expect(2).err()).contains(message);
    }
}
