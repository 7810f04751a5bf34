package dev.shakedown.util.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class YamlReaderTest {
    private final InputProblems problems = new InputProblems();

    private InputNode parse(String text) {
        return YamlReader.parse("f.yaml", text, problems).orElseThrow();
    }

    @Test
    void scalarsStayAsWrittenUntilATypeIsAskedFor() {
        InputNode node = parse("{a: no, b: 1.10, c: 007, d: '1', e: 2, f: ~, g: 12:30}");
        assertThat(node.get("a").text()).contains("no");
        assertThat(node.get("a").flag()).contains(false);
        assertThat(node.get("b").text()).contains("1.10");
        assertThat(Json.write(node.value()))
                .isEqualTo("{\"a\":\"no\",\"b\":1.10,\"c\":\"007\",\"d\":\"1\",\"e\":2,\"f\":null,\"g\":\"12:30\"}");
    }

    @Test
    void wrongValuesAreAllReportedInOrder() {
        InputNode node = parse("size: big\nnmae: a\nwait: 10\nsize2: 1\nsize2: 2");
        node.get("wait").duration();
        node.allow("size", "size2", "name", "wait").get("size").integer(1, 9);
        assertThatThrownBy(problems::throwIfAny).hasMessage("""
                4 problems:
                  f.yaml:1: 'size' must be a whole number from 1 to 9, not 'big'
                  f.yaml:2: unknown key 'nmae'; did you mean 'name'?
                  f.yaml:3: 'wait' must be a length of time such as 90s or 10m, not '10'
                  f.yaml:5: 'size2' is given twice""");
    }

    @Test
    void mappingsMergeAndListsReplace() {
        assertThat(parse("{a: {x: 1}, b: [1]}")
                        .over(parse("{a: {y: 2}, b: [2], c: 3}"))
                        .value())
                .isEqualTo(Map.of("a", Map.of("x", 1L, "y", 2L), "b", List.of(1L), "c", 3L));
    }

    @Test
    void anchorsAndMergeKeysWork() {
        assertThat(parse("a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}").get("b").value())
                .isEqualTo(Map.of("x", 1L, "y", 2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a: 1¶b: Fix 😀 issue #12 now  | 2: 'b' ends at the #
            a: [x]¶b:¶- Post to #ops      | 3: an entry of 'b' ends at the #
            a: ! answer.contains('x')     | 1: 'a' starts with !
            a: !important do it           | 1: 'a' starts with !
            a: "\\bword\\b"               | 1: 'a' holds a control character
            a: "\\d+"                     | 1: is not valid YAML: within double quotes a backslash
            a: “Paris”                    | 1: 'a' is in curly quotes
            a: {input: 0,10}              | 1: '10' has no value. Within { } a comma ends a value
            a:¶\u00A0\u00A0b: 1           | 2: this line has a no-break space
            a:\u00A01¶b: 2                | 2: is not valid YAML: the line above has a no-break space
            a:1¶b: 2                      | 2: is not valid YAML: a key's colon needs a space
            a:¶\tb: 1                     | 2: is not valid YAML: indent with spaces
            a: Do this: now               | 1: is not valid YAML: mapping values are not allowed here; check the indentation, and put quotes
            a: {{name}}                   | 1: a key must be text; put quotes
            ```yaml¶a: 1¶```              | 1: is not valid YAML: remove the ```
            a: 1¶b: \u001b[0m             | 2: is not valid YAML: it holds a control character
            a: 1¶---¶b: 2                 | 3: a second document
            """)
    void aLikelyMistakeIsNamedAtItsLine(String text, String message) {
        YamlReader.parse("f.yaml", text.replace('¶', '\n'), problems);
        assertThatThrownBy(problems::throwIfAny).hasMessageStartingWith("f.yaml:" + message);
    }

    @Test
    void whatOnlyLooksLikeAMistakeIsRead() {
        InputNode node = parse("""
                ---
                a: qwen3 #old
                b: 4000 #8000
                c: Say it # why
                d: 'issue #12'
                e: !!str no
                f: {g: , "h" : null}
                i: “a” or “b”
                j: C#
                ---
                """);
        problems.throwIfAny();
        assertThat(Json.write(node.value())).isEqualTo("""
                {"a":"qwen3","b":4000,"c":"Say it","d":"issue #12","e":"no","f":{"g":null,"h":null},"i":"“a” or “b”","j":"C#"}""");
    }

    static Stream<String> isRefused() {
        StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
        for (int level = 1; level < 24; level++) {
            doubling.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(level, level - 1));
        }
        return Stream.of("[".repeat(20_000), "&a [*a]", doubling.toString(), "a:\n\tb: 1", "a: 1\n---\nb: 2");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void isRefused(String text) {
        assertThat(YamlReader.parse("f.yaml", text, problems)).isEmpty();
        assertThat(problems.size()).isOne();
    }

    /** Found by fuzzing. */
    @ParameterizedTest
    @ValueSource(strings = {"a: \"\\x", "a: \"\\UA0001F60\"", "a: !<a%20> b"})
    void aBrokenEscapeOrTagIsAProblemOfTheFile(String text) {
        assertThat(YamlReader.parse("f.yaml", text, problems)).isEmpty();
        assertThatThrownBy(problems::throwIfAny).hasMessageStartingWith("f.yaml: is not valid YAML: it has a broken");
    }
}
