package dev.shakedown.util.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.QuickTier;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class TextFilesTest {
    private final InputProblems problems = new InputProblems();

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void encodingsAndLineEndsReadTheSame(String charset) {
        assertThat(TextFiles.decode("f", "a\r\né\r€\n".getBytes(Charset.forName(charset)), problems))
                .contains("a\né\n€\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"„Größe“ – „Maß“, 5 €", "«\u00A0café\u00A0», l’œuf créée", "¿Qué año? Atenção, 5 m³ £3"})
    void westernTextIsWindows1252(String text) {
        assertThat(TextFiles.decode("f", text.getBytes(Charset.forName("windows-1252")), problems))
                .contains(text);
    }

    /** Statistical detectors take each of these for another code page. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"expected\": \"Bogotá\"}",
                "Größe",
                "São Paulo",
                "naïve",
                "it’s",
                "£3",
                "5 €",
                "§ 5",
                "NAME=José Ñ"
            })
    void aSingleAccentOrSignIsWindows1252(String text) {
        assertThat(TextFiles.decode("f", text.getBytes(Charset.forName("windows-1252")), problems))
                .contains(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "é", "Ã©", "Škoda", "Москва", "版本", "😀", "a \uFFFD b"})
    void validUtf8IsNeverTakenForAnythingElse(String text) {
        assertThat(TextFiles.decode("f", text.getBytes(Charset.forName("UTF-8")), problems))
                .contains(text);
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1254, Başkent",
        "windows-1251, Москва",
        "windows-1253, Αθήνα",
        "windows-1250, Wrocław",
        "x-MacRoman, Zürich",
        "IBM850, Köln",
        "Shift_JIS, 首都は",
        "GBK, 北京"
    })
    void anotherCodePageIsRefused(String charset, String word) {
        assertThat(TextFiles.decode("f", ("a\r\n" + word).getBytes(Charset.forName(charset)), problems))
                .isEmpty();
        assertThatThrownBy(problems::throwIfAny).hasMessageMatching("f(:2)?: .*save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c3a9e9", "504b030400", "fffe61", "61006200"})
    void mixedOrBinaryBytesAreAProblem(String hex) {
        assertThat(TextFiles.decode("f", HexFormat.of().parseHex(hex), problems))
                .isEmpty();
        assertThatThrownBy(problems::throwIfAny).hasMessageContaining("save it as UTF-8");
    }
}
