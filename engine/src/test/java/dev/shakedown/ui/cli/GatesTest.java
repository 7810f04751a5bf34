package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** No gate passes work that did not run, or that could not have failed it. */
class GatesTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    /** @param missing a program that it needs and no machine has, if any */
    private void task(String id, String missing) throws IOException {
        cli.write(
                "mine/" + id + "/task.yaml",
                "prompt: Say done.\nsolution: done\nchecks: [{contains: done}]\n"
                        + (missing.isEmpty() ? "" : "environment: {type: sandbox, programs: [" + missing + "]}\n"));
    }

    private JsonNode pair(String arguments) {
        return Json.MAPPER
                .readTree(cli.run("compare " + arguments + " --format json")
                        .expect(0)
                        .out())
                .at("/pairs/0");
    }

    @Test
    void skipsLeaveNoVerdictAndAreCountedByReason() throws IOException {
        for (String id : new String[] {"a", "b", "c", "d"}) {
            task(id, "");
        }
        cli.run("run mine --models oracle --repeats 10 --name whole").expect(0);
        task("b", "absent1");
        task("c", "absent2");
        task("d", "absent2");

        TestingCli.Result run = cli.run("run mine --models oracle --repeats 10 --fail-under 80%")
                .expect(3);
        assertThat(run.err()).contains("no verdict", "30 skips in 40 trials").doesNotContain("Gate met");
        assertThat(run.out())
                .containsPattern("20 skipped trials .*absent2")
                .containsPattern("10 skipped trials .*absent1");
        assertThat(cli.model("oracle").path("skip_reasons").properties())
                .extracting(Map.Entry::getValue)
                .map(JsonNode::asInt)
                .containsExactly(20, 10);
        assertThat(cli.run("analyze latest").expect(0).out()).contains("absent1", "absent2");
        cli.run("report latest --fail-under 80% --max-error-rate 75%").expect(0);

        cli.run("compare whole latest --fail-on-regression").expect(3);
        assertThat(pair("whole latest").path("verdict").asString()).isEqualTo("no_verdict");
    }

    @Test
    void nothingThatCouldRunIsNoSuccess() throws IOException {
        task("a", "absent1");
        assertThat(cli.run("run mine --models oracle").expect(3).err()).contains("Nothing could run");
        cli.run("resume latest").expect(3);
        assertThat(cli.run("validate mine").expect(3).err()).contains("Nothing could run");
        task("b", "");
        cli.run("run mine --models oracle").expect(0);
        cli.run("validate mine").expect(0);
    }

    @Test
    void repeatsAreEvidenceAndTooFewGiveNoVerdict() throws IOException {
        cli.write("cases.csv", "id,prompt,expected\na,1?,1\nb,2?,2\nc,3?,3\nd,4?,4\ne,5?,5\n");
        cli.run("run cases.csv --models oracle noop --name once").expect(0);
        assertThat(cli.run("compare once oracle noop --fail-on-regression")
                        .expect(3)
                        .err())
                .contains("too little data");
        assertThat(pair("once oracle noop").path("verdict").asString()).isEqualTo("no_verdict");

        cli.run("run cases.csv --models oracle noop --repeats 10 --name often").expect(0);
        cli.run("compare often oracle noop --fail-on-regression").expect(1);
        JsonNode collapse = pair("often oracle noop");
        assertThat(collapse.path("verdict").asString()).isEqualTo("worse");
        assertThat(collapse.path("p_other_tasks").asDouble()).isEqualTo(1.0 / 16);
        cli.run("compare often:oracle once:oracle --fail-on-regression").expect(0);
    }

    @Test
    void aCsvFileTellsExcelThatItIsUtf8() throws IOException {
        cli.write("cases.csv", "prompt,expected\nWhere is the second site?,Zürich\n");
        cli.run("run cases.csv --models oracle").expect(0);
        cli.run("report latest --out r.csv").expect(0);
        String printed = cli.run("report latest --format csv").expect(0).out();
        assertThat(printed).startsWith("sweep").contains("Zürich");
        assertThat(Files.readString(cli.folder.resolve("r.csv"))).isEqualTo("\uFEFF" + printed);
    }
}
