package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
    @TempDir
    private Path folder;

    static Set<String> commands() {
        return CommandParser.wholeParser(TestingCli.PLUGINS).getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void isListedAndShowsExamplesThatParse(String command) throws Exception {
        TestingCli cli = new TestingCli(folder);
        assertThat(cli.run("--help").expect(0).out()).containsPattern("\n  " + command + " +[A-Z]");
        List<String> examples = Stream.of(CommandParser.wholeParser(TestingCli.PLUGINS)
                        .getSubcommands()
                        .get(command)
                        .getCommandSpec()
                        .usageMessage()
                        .footer())
                .skip(1)
                .map(String::strip)
                .toList();
        assertThat(examples).isNotEmpty();
        String help = cli.run(command + " --help").expect(0).out();
        for (String example : examples) {
            assertThat(help).contains(example);
            String[] arguments = example.substring("shakedown ".length()).split(" ", -1);
            assertThat(CommandParser.parser(new ShakedownCli(), TestingCli.PLUGINS, arguments)
                            .parseArgs(arguments)
                            .subcommand()
                            .commandSpec()
                            .name())
                    .isEqualTo(command);
        }
    }

    @Test
    void givesTheSameVersionAloneAndAmongOtherOptions() throws Exception {
        TestingCli cli = new TestingCli(folder);
        assertThat(cli.run("--version").expect(0).out())
                .startsWith("shakedown ")
                .isEqualTo(cli.run("--config none.yaml -V").expect(0).out());
    }

    @Test
    void suggestsACommandThatWasMisspelt() throws Exception {
        assertThat(new TestingCli(folder).run("reprot latest").expect(2).err()).contains("shakedown report");
    }

    @Test
    void bashCompletesCommandsOptionsAndValues() throws Exception {
        Files.writeString(
                folder.resolve("completion"),
                new TestingCli(folder).run("completion").expect(0).out());
        assertThat(complete("val")).isEqualTo("validate");
        assertThat(complete("run --repe")).isEqualTo("--repeats");
        assertThat(complete("export latest --format gol")).isEqualTo("golden");
        assertThat(complete("list sw")).isEqualTo("sweeps");
    }

    private String complete(String typed) throws Exception {
        String script = """
                source ./completion
                COMP_LINE="shakedown $0"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_shakedown 2>/dev/null
                echo "${COMPREPLY[@]}"
                """;
        Process bash = new ProcessBuilder("bash", "-c", script, typed)
                .directory(folder.toFile())
                .start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).strip();
    }
}
