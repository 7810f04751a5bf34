package dev.shakedown.engine.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class LiteralFilesTest {
    private static final Map<String, Object> VALUES = Map.of("port", 80L);
    private static final String TASK = """
            --- task.yaml
            prompt: Listen on {{port}}.
            variables: {port: {integer: [80, 80]}}
            checks: [{contains: x}]
            """;
    private static final List<String> PATHS = List.of(
            "app.conf",
            "site/nginx.conf.j2",
            "chart/Chart.yaml",
            "chart/templates/a/service.yaml",
            "templates/a.tftpl");

    @TempDir
    private Path folder;

    @Test
    void jinjaAndHelmAreLeftAloneByDefault() throws IOException {
        assertThat(untouched("")).containsExactly("chart/templates/a/service.yaml", "site/nginx.conf.j2");
    }

    @Test
    void aTaskMayChooseOtherwise() throws IOException {
        assertThat(untouched("literal: ['*.conf', ./templates/]\nfilled: [site, 'chart/**/*.yaml']\n"))
                .containsExactly("app.conf", "templates/a.tftpl");
    }

    @Test
    void aPatternThatMatchesNothingIsAProblem() throws IOException {
        TestingSuites.write(folder, TASK + "literal: files/a.conf\n--- files/a.conf\n{{ port }}");
        assertThat(TestingSuites.problems(folder, folder))
                .containsExactly(
                        "task.yaml:4: 'files/a.conf' matches no file; write its path within files/ or solution/");
    }

    @Test
    void aSolutionsReplyHoldsItsTemplatesAsTheyAreWritten() throws IOException {
        String template = "{{ port }} {{{{ port }}}} {{{port}}} {{ end }}\n";
        Task task = load(TASK + "--- solution/a.j2\n" + template + "--- solution/b.conf\n{{ port }}\n");

        assertThat(Placeholders.fill(task.solution().replies().getFirst().text(), VALUES))
                .isEqualTo("File: a.j2\n```\n" + template + "```\n\nFile: b.conf\n```\n80\n```");
    }

    @Test
    void doubledBracesAreTextInPromptsAndChecks() throws Exception {
        Task task = load("""
                --- task.yaml
                prompt: 'Write {{{{ port }}}} for {{port}}, {"a":{"b":{{port}}}} and C:\\{{port}}, then {{{{ end }}}}.'
                variables: {port: {integer: [80, 80]}}
                checks:
                  - equals: '{{{{ port }}}}'
                  - expect: answer == '{{{{ port }}}}'
                """);

        assertThat(Placeholders.fill(task.prompt(), VALUES))
                .isEqualTo("Write {{ port }} for 80, {\"a\":{\"b\":80}} and C:\\80, then {{ end }}.");
        Evidence evidence = new Evidence("{{ port }}", Map.of(), VALUES, Session.NONE, null);
        assertThat(task.checks())
                .hasSize(2)
                .allSatisfy(criterion ->
                        assertThat(criterion.check().check(evidence).passed()).isTrue());
    }

    @Test
    void beingLiteralChangesTheProblemOnlyWhereItChangesAFile() throws IOException {
        String files = "--- files/a\n{{ port }}\n--- files/b\n{{ other }}\n";
        String plain = load(TASK + files).problemHash();

        assertThat(load(TASK + "literal: b\n" + files).problemHash()).isEqualTo(plain);
        assertThat(load(TASK + "literal: a\n" + files).problemHash()).isNotEqualTo(plain);
    }

    private List<String> untouched(String keys) throws IOException {
        StringBuilder files = new StringBuilder(TASK + keys);
        PATHS.forEach(path -> files.append("--- files/" + path + "\n{{ port }}\n"));
        FileTree filled = Placeholders.fill(load(files.toString()).files(), VALUES);
        return filled.entries().entrySet().stream()
                .filter(file -> !file.getValue().text().equals("80\n"))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Task load(String files) throws IOException {
        return TestingSuites.load(TestingSuites.write(folder, files)).tasks().getFirst();
    }
}
