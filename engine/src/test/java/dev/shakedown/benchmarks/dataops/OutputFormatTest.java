package dev.shakedown.benchmarks.dataops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class OutputFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TEXT   | ' a\\n'                    | " a\\n"
            LINES  | \uFEFFa \\r\\n\\r\\n b\\n  | ["a","b"]
            NUMBER | ' 12.50\\n'                | 12.50
            JSON   | \uFEFF{"b": [1]}           | {"b":[1]}
            CSV    | a,b\\r\\n"x,""y",2\\r\\n   | [{"a":"x,\\"y","b":"2"}]
            """)
    void harmlessDifferencesDoNotCount(OutputFormat format, String content, String expected) {
        assertThat(Json.write(format.read("out", content.translateEscapes().getBytes(UTF_8))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NUMBER | nan                | not just a number
            NUMBER | It is 4            | not just a number
            NUMBER | 1e999999999        | not just a number
            NUMBER | ''                 | not just a number
            JSON   | ''                 | is not JSON
            JSON   | null               | only null
            JSON   | [1] [2]            | is not JSON
            JSON   | {"a": 1, "a": 2}   | is not JSON
            CSV    | a\\n1,2            | is not CSV
            CSV    | a\\n"1             | is not CSV
            CSV    | a,b\\n1,2,         | is not CSV
            CSV    | ''                 | is not CSV
            CSV    | a,a\\n1,1          | names a column twice
            TEXT   | caf\u00e9          | is not UTF-8
            IMAGE  | hello              | is not a readable image
            IMAGE  | GIF89a0000000      | is not a readable image
            """)
    void contentOfAnotherKindSaysWhatIsWrong(OutputFormat format, String content, String reason) {
        assertThat(Json.write(format.read("out", content.translateEscapes().getBytes(ISO_8859_1))))
                .startsWith("{\"unreadable\":\"out ")
                .contains(reason);
    }

    @Test
    void whatIsTooLargeOrDeepToStoreIsUnreadable() {
        assertThat(OutputFormat.TEXT.read("out", new byte[2 << 20]))
                .isEqualTo(OutputFormat.unreadable("out is larger than 1 MiB"));
        assertThat(OutputFormat.JSON
                        .read("out", ("[".repeat(99) + "]".repeat(99)).getBytes(UTF_8))
                        .toString())
                .contains("is not JSON");
    }
}
