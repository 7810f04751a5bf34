package dev.shakedown.util.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.QuickTier;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class JsonListTest {
    private final InputProblems problems = new InputProblems();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"id\": 1.10, \"outputs\": [1e3, 12345678901234567890.5], \"note\": null}]",
                "{\" ID\": 1.10, \"Outputs\": [1e3, 12345678901234567890.5,], \"note\": NaN,}\n\n"
            })
    void numbersKeepTheirSpellingHoweverTheFileIsWritten(String text) {
        List<InputNode> entries = JsonList.read("f", text, problems);
        problems.throwIfAny();
        assertThat(entries).hasSize(1);
        assertThat(entries.getFirst().get("id").text()).contains("1.10");
        assertThat(entries.getFirst().get("outputs").texts()).containsExactly("1e3", "12345678901234567890.5");
        assertThat(entries.getFirst().get("note").isPresent()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}¶{"a": 1, "A": 2} | f:2: 'a' is given twice
            [{"a": [1, 2        | f:1: is not valid JSON
            ```json¶[{}]¶```    | f:1: is in a Markdown fence
            [1]                 | f:1: must be a JSON list of objects
            """)
    void aMistakeIsNamedAtItsLine(String text, String message) {
        JsonList.read("f", text.replace('¶', '\n'), problems);
        assertThatThrownBy(problems::throwIfAny).hasMessageStartingWith(message);
    }
}
