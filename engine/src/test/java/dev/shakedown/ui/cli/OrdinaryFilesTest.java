package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One sweep, run in a Turkish locale, from files as Windows and its spreadsheets save them. */
class OrdinaryFilesTest {
    private static final Locale USUAL = Locale.getDefault();

    private static TestingCli cli;

    @BeforeAll
    static void sweep(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        save("shakedown.yaml", "models:\n  earlier: {recorded: answers.json}\n", UTF_16);
        save("quiz/suite.yaml", "tags: [no]\n", UTF_16);
        save("quiz/version/task.yaml", "prompt: 版本?\nchecks: [{name: it, equals: 1.10}]\nsolution: 1.10\n", UTF_16);
        save(
                "quiz/cities.CSV",
                "sep=;\nStädte;;;\n\nID;PROMPT;EXPECTED;MATCH\nzürich;Größte?;ZÜRICH;CONTAINS\n;;;\nfin;Wo?;Köln;\n",
                Charset.forName("windows-1252"));
        save("answers.json", """
                [{"TASK_ID": "version", "outputs": [1.10]},
                 {"task_id": "cities/zürich", "outputs": ["In Zürich."]},
                 {"task_id": "cities/fin", "outputs": ["Bonn"]}]
                """, UTF_16);
        Locale.setDefault(Locale.of("tr", "TR"));
        cli.run("run ./quiz --models earlier oracle").expect(0);
    }

    private static void save(String path, String text, Charset charset) throws IOException {
        Files.writeString(cli.write(path, ""), text.replace("\n", "\r\n"), charset);
    }

    @AfterAll
    static void restoreLocale() {
        Locale.setDefault(USUAL);
    }

    @Test
    void everyFileIsReadAsItWasMeant() {
        assertThat(cli.trials())
                .filteredOn(trial -> trial.path("model").asString().equals("earlier"))
                .extracting(trial -> trial.path("task").asString() + " "
                        + trial.path("status").asString() + " " + trial.path("tags"))
                .containsExactlyInAnyOrder(
                        "version passed [\"no\"]", "cities/zürich passed []", "cities/fin failed []");
    }

    @Test
    void resultsAreWrittenAlikeInEveryLocale() {
        List<String> english = results(Locale.US);
        assertThat(english.getFirst()).contains("66.7%");
        assertThat(results(Locale.of("tr", "TR"))).isEqualTo(english);
        assertThat(results(Locale.GERMANY)).isEqualTo(english);
    }

    private static List<String> results(Locale locale) {
        Locale.setDefault(locale);
        List<String> results = new ArrayList<>();
        for (String format : List.of("table --fail-under 0.5", "json", "html", "csv --by SUITE", "JUNIT")) {
            results.add(cli.run("report latest --format " + format).expect(0).out());
        }
        results.add(cli.run("compare latest").expect(0).out());
        results.add(cli.run("analyze latest").expect(0).out());
        return results;
    }

    @Test
    void tagsWithoutBracketsAreNotTakenForOne() throws IOException {
        cli.write("other/a/task.yaml", "prompt: a\ntags: easy, short\nchecks: [{name: it, equals: b}]");
        assertThat(cli.run("run ./other --models oracle").expect(2).err())
                .contains("task.yaml:2: a tag cannot hold a comma");
    }
}
