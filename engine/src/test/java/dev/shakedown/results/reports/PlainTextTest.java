package dev.shakedown.results.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class PlainTextTest {
    private static String cell(Object value) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = new CsvWriter(new PrintWriter(text))) {
            csv.add(value, "end");
            csv.endRow();
        }
        return text.toString().replaceAll("^\"|\"?,end\n$", "");
    }

    @Test
    void whateverStartsAFormulaIsQuoted() {
        for (String formula :
                List.of("=A1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "\n=A1", "\uFF1DA1", "\u200B=A1")) {
            assertThat(cell(formula)).isEqualTo("'" + formula);
        }
        assertThat(cell("-2.5")).isEqualTo("-2.5");
        assertThat(cell("a=b")).isEqualTo("a=b");
        assertThat(cell("x".repeat(40_000))).hasSizeLessThan(32_767).contains("left out");
    }

    @Test
    void onlyCharactersThatActAreSpelledOut() {
        assertThat(DisplayValues.text("\u001ba\r\n\té😀\u202E\u009b\uD83D"))
                .isEqualTo("\\u001ba\n\té😀\\u202e\\u009b\\ud83d");
        assertThat(JsonText.line(Json.MAPPER.valueToTree("😀\u2028\uDE00\u007f")))
                .isEqualTo("\"😀\\u2028\uFFFD\\u007f\"");
    }

    @Test
    void markdownHasNoLinkMentionOrMarkup() {
        assertThat(MarkdownWriter.text("![a](http://b) www.c.d @e :tada: `f` *g* _h_ <i> &amp; $j$ #1 \\|\nk"))
                .isEqualTo(
                        "!\\[a\\](http\\://b) www\\.c.d @&#8288;e \\:tada: \\`f\\` \\*g\\* \\_h\\_ &lt;i&gt; &amp;amp;"
                                + " \\$j\\$ \\#1 \\\\\\| k");
        assertThat(MarkdownWriter.text("wrong_result pass@5 pass@a.b"))
                .isEqualTo("wrong_result pass@5 pass@&#8288;a.b");
    }

    @Test
    void aMarkdownLineStartsNoListOfItsOwn() {
        StringWriter text = new StringWriter();
        new MarkdownWriter(new PrintWriter(text)).list(List.of("--- a", "1. b"));
        assertThat(text).hasToString("\n- \\--- a\n- 1\\. b\n");
    }
}
