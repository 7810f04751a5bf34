package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordingsTest {
    private PaidModelCli paid;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        paid.provider.script(request -> MockReply.chat(request, "fine", 10, 2));
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    @Test
    void repeatsMeetEachWordingEquallyAndARowsColumnsGoTogether() throws IOException {
        paid.cli.write("paint/task.yaml", """
                prompt: ["A {{colour_en}} {{colour_es}}", "B {{colour_en}} {{colour_es}}", "C {{colour_en}} {{colour_es}}"]
                variables:
                  colour: {row: [{en: red, es: rojo}, {en: green, es: verde}]}
                checks: [{contains: fine}]
                """);

        paid.cli.run("run paint --models small other --repeats 12").expect(0);

        Map<String, List<String>> asked = paid.provider.requests().stream()
                .collect(Collectors.groupingBy(
                        request -> request.body().path("model").asString(),
                        Collectors.mapping(MockProvider.Sent::lastText, Collectors.toList())));
        assertThat(asked.get("tiny")).containsExactlyInAnyOrderElementsOf(asked.get("other"));
        assertThat(asked.get("tiny").stream()
                        .collect(Collectors.groupingBy(text -> text.charAt(0), Collectors.counting())))
                .isEqualTo(Map.of('A', 4L, 'B', 4L, 'C', 4L));
        assertThat(asked.get("tiny").stream().map(text -> text.substring(2))).containsOnly("red rojo", "green verde");
    }

    @Test
    void badWordingsAndRowsAreNamed() throws IOException {
        paid.cli.write("paint/task.yaml", """
                prompt: ["{{colour_fr}}", " "]
                variables:
                  colour: {row: [{en: red, es: rojo}, {en: green}]}
                  size: {row: [1, 2]}
                checks: [{contains: fine}]
                """);

        assertThat(paid.cli.run("run paint").expect(2).err())
                .contains(
                        "{{colour_fr}} is not a variable",
                        "'prompt' is empty",
                        "'es' is missing",
                        "'row' takes a list of mappings");
    }
}
