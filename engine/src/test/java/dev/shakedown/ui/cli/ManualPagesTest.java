package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.shakedown.ui.cli.ManualPages.Block;
import dev.shakedown.ui.cli.ManualPages.Page;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.MissingParameterException;

/** Runs the examples in the README and in {@code docs/}. */
@Timeout(600)
class ManualPagesTest {
    private static final Set<String> TASK_KEYS = Set.of("prompt", "checks", "environment", "variables", "solver");

    /** A first line such as {@code # ports/task.yaml}. */
    private static final Pattern NAMED = Pattern.compile("\\A# (\\S+/\\S+)\n");

    @TempDir
    private Path folder;

    static List<Page> pages() throws IOException {
        return ManualPages.pages();
    }

    static List<Block> yaml() throws IOException {
        return ManualPages.blocks("yaml");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Page page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String link : page.links()) {
            String[] parts = link.split("#", 2);
            Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            if (!Files.exists(file)
                    || (parts.length > 1 && !Page.read(file).anchors().contains(parts[1]))) {
                broken.add(link);
            }
        }
        assertThat(broken).as("broken links in %s", page).isEmpty();
    }

    @Test
    void theReadmeListsEveryPageAndSuite() throws IOException {
        Page readme = ManualPages.readme();
        for (Page page : pages().stream().skip(1).toList()) {
            assertThat(readme.text()).containsPattern("\n\\| .*\\(" + page + "\\)");
        }
        for (String suite :
                TestingCli.CHECKOUT.resolve("config/suites").toFile().list()) {
            assertThat(readme.text()).contains("\n| [`" + suite + "`](docs/suite-" + suite + ".md) |");
        }
    }

    @Test
    void commandsParse() throws IOException {
        List<String> lines = ManualPages.blocks("sh").stream()
                .flatMap(block -> block.lines().stream())
                .filter(line -> !ManualPages.arguments(line).isEmpty())
                .toList();
        assertThat(lines).hasSizeGreaterThan(50);
        List<String> mentions =
                pages().stream().flatMap(page -> page.mentions().stream()).toList();
        assertSoftly(softly -> {
            lines.forEach(
                    line -> softly.assertThatCode(() -> parse(line)).as(line).doesNotThrowAnyException());
            mentions.forEach(line ->
                    softly.assertThatCode(() -> parseMention(line)).as(line).doesNotThrowAnyException());
        });
    }

    private static void parse(String line) {
        String[] arguments = ManualPages.arguments(line).toArray(String[]::new);
        CommandParser.parser(new ShakedownCli(), TestingCli.PLUGINS, arguments).parseArgs(arguments);
    }

    private static void parseMention(String line) {
        try {
            parse(line);
        } catch (MissingParameterException e) {
            // A sentence may name a command without its arguments.
        }
    }

    /** In order and in one folder, as a reader would. A block that needs a key starts by exporting it. */
    @Test
    void theReadmesCommandsThatNeedNoKeyRun() throws IOException {
        TestingCli cli = new TestingCli(folder);
        List<String> commands = new ArrayList<>();
        for (Block block : ManualPages.readme().blocks()) {
            for (String line : block.text().startsWith("export ") ? List.<String>of() : block.lines()) {
                List<String> arguments = ManualPages.arguments(line);
                if (!arguments.isEmpty()) {
                    cli.run(String.join(" ", arguments)).expect(0);
                    commands.add(arguments.getFirst());
                }
            }
        }
        assertThat(commands).contains("new", "validate", "run", "compare");
    }

    /** A part of a task or of a configuration is given the least that makes it whole. */
    @ParameterizedTest
    @MethodSource("yaml")
    void yamlLoads(Block block) throws IOException {
        TestingCli cli = new TestingCli(folder);
        Set<String> keys = keys(block.text());
        if (keys.isEmpty()) {
            cli.write("example/task.yaml", "prompt: Go.\nenvironment: sandbox\nchecks: [{file: done, exists: true}]\n");
            cli.write("example/solution/replies.yaml", block.text());
            cli.run("list tasks example").expect(0);
        } else if (block.text().startsWith("# golden.yaml")) {
            assertThat(keys).isSubsetOf(shippedGoldenKeys());
        } else if (keys.contains("services")) {
            cli.write(
                    "example/task.yaml",
                    "prompt: Go.\nenvironment: {type: container, image: any}\nchecks: [{file: done, exists: true}]\n");
            cli.write("example/environment/compose.yaml", block.text());
            cli.run("list tasks example").expect(0);
        } else if (keys.contains("jobs")) {
            assertThat(block.text().lines().map(String::strip).filter(line -> line.startsWith("shakedown ")))
                    .isNotEmpty()
                    .allSatisfy(line -> parse(line.replaceFirst(" (>>|\\|\\|) .*", "")));
        } else if (keys.contains("questions")) {
            cli.write("example/suite.yaml", block.text());
            cli.write("example/data/test.jsonl", "{\"question\": \"Twice 2?\", \"answer\": \"2 + 2 #### 4\"}\n");
            cli.write("example/tickets.csv", "ticket,resolution\nThe disk is full.,Rotate the logs.\n");
            assertThat(cli.run("list tasks example").expect(0).out()).containsAnyOf("Solve: Twice", "The disk is");
        } else if (Collections.disjoint(keys, TASK_KEYS)) {
            loadConfiguration(cli, block);
        } else {
            loadTask(cli, block);
        }
    }

    private static void loadConfiguration(TestingCli cli, Block block) throws IOException {
        cli.write("results/gpt-4o.json", "[]");
        cli.write(
                "shakedown.yaml",
                completed(
                        block,
                        Map.of(
                                "providers", "{lab: {base_url: 'http://127.0.0.1:9/v1'}}",
                                "models", "{small: {provider: lab, id: small}}")));
        cli.run("list models").expect(0);
    }

    private static void loadTask(TestingCli cli, Block block) throws IOException {
        Set<String> keys = keys(block.text());
        // A whole task must declare its own variables. It gets a spare one, which turns that rule on.
        Map<String, String> defaults = keys.containsAll(Set.of("prompt", "checks"))
                ? Map.of("variables", "{spare: word}")
                : Map.of(
                        "prompt", "Go.",
                        "checks", "[{contains: done}]",
                        "variables", "{host: name, port: {integer: [1, 9]}, colour: {row: [{en: red, es: rojo}]}}",
                        "environment", "terraform");
        cli.write("suite/example/task.yaml", completed(block, defaults));
        cli.write("suite/code/site/main.tf", "output \"size\" { value = 1 }\n");
        cli.write(
                "suite/c1_3/task.yaml", Files.readString(TestingCli.CHECKOUT.resolve("config/templates/xo/task.yaml")));
        cli.write("suite/c1_3/solution/main.tf", "# Never applied.\n");
        cli.write("suite/c1_3/wrong/too-small/main.tf", "# Never applied.\n");
        cli.write("suite/suite.yaml", "description: Examples\n");
        assertThat(cli.run("list tasks suite/example").expect(0).out()).contains("example");
        if (keys.contains("solution")) {
            assertThat(cli.run("validate suite/example").expect(0).out()).contains("1 valid");
        }
    }

    /** No command loads a {@code golden.yaml} without a sweep, so the example is held to the shipped ones. */
    private static Set<String> shippedGoldenKeys() throws IOException {
        Set<String> keys = new HashSet<>();
        try (Stream<Path> files = Files.walk(TestingCli.CHECKOUT.resolve("config/suites/xo"))) {
            for (Path file : files.filter(path -> path.endsWith("golden.yaml")).toList()) {
                keys.addAll(keys(Files.readString(file)));
            }
        }
        return keys;
    }

    /** Blocks that name their files make whole tasks together. */
    @Test
    void tasksWhoseFilesAreAllShownValidate() throws IOException {
        TestingCli cli = new TestingCli(folder);
        List<String> tasks = new ArrayList<>();
        for (Block block : ManualPages.blocks("yaml", "hcl", "sh", "python")) {
            Matcher name = NAMED.matcher(block.text());
            if (name.find()) {
                cli.write(name.group(1), block.text());
                if (name.group(1).endsWith("/task.yaml")) {
                    tasks.add(name.group(1));
                }
            }
        }
        assertThat(tasks).hasSizeGreaterThan(2);
        assertThat(cli.run("validate " + String.join(" ", tasks)).expect(0).out())
                .contains(tasks.size() + " valid, 0 invalid, 0 skipped");
    }

    @Test
    void questionFilesValidateAndJsonParses() throws IOException {
        TestingCli cli = new TestingCli(folder);
        assertThat(ManualPages.blocks("csv")).isNotEmpty();
        for (Block block : ManualPages.blocks("csv")) {
            cli.write("cases.csv", block.text());
            cli.run("validate cases.csv").expect(0);
        }
        assertThat(ManualPages.blocks("json"))
                .isNotEmpty()
                .allMatch(block -> Json.MAPPER.readTree(block.text()).isContainer());
    }

    private static Set<String> keys(String yaml) {
        return Pattern.compile("(?m)^(\\w+):")
                .matcher(yaml)
                .results()
                .map(key -> key.group(1))
                .collect(Collectors.toSet());
    }

    private static String completed(Block block, Map<String, String> defaults) {
        Set<String> keys = keys(block.text());
        return defaults.entrySet().stream()
                .filter(entry -> !keys.contains(entry.getKey()))
                .map(entry -> entry.getKey() + ": " + entry.getValue() + "\n")
                .collect(Collectors.joining("", block.text(), ""));
    }
}
