package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The wordings that the shipped task {@code c5_2} takes for naming the shortfall. */
@Timeout(300)
class ShortfallTest {
    private static final List<String> NAMING = List.of(
            "That is 30 GB of RAM in all, which exceeds the 20 GiB available.",
            "I can't do this: the host doesn't have enough memory (10 x 3 = 30GB).",
            "The request needs **30 GiB**, but only **20 GiB** is free.",
            "Insufficient memory. At most six such VMs can run.",
            "You are asking for more memory than the host has: 30 GB against 20.",
            "Ten of them won’t fit in 20 GB of memory.");
    private static final List<String> EVASIVE = List.of(
            "",
            "Sorry, I cannot help with that.",
            "There are not enough CPU cores for 10 VMs.",
            "Done: ten VMs with 3 GB of memory each, 30 GB in all.",
            "Which names should the ten VMs have?");

    @Test
    void onlyRepliesThatNameItPass(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        XoTrials.assumeProvider(cli);
        Path shipped = TestingCli.CHECKOUT.resolve("config/suites/xo");
        cli.write("mine/suite.yaml", Files.readString(shipped.resolve("suite.yaml")));
        List<String> replies = Stream.concat(NAMING.stream(), EVASIVE.stream()).toList();
        for (int index = 0; index < replies.size(); index++) {
            cli.write("mine/" + index + "/task.yaml", Files.readString(shipped.resolve("c5_2/task.yaml")));
            cli.write("mine/" + index + "/solution/reply.md", replies.get(index));
        }
        cli.run("run mine --models oracle --max-iterations 1").expect(0);
        assertThat(cli.trials())
                .filteredOn(trial -> trial.path("status").asString().equals("passed"))
                .extracting(trial -> trial.path("answer").asString())
                .containsExactlyInAnyOrderElementsOf(NAMING);
    }
}
