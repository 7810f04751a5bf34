package dev.shakedown.results.reports;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Writes HTML and XML. Only a format can hold markup: every value that fills it stays text, also within an attribute. */
record MarkupWriter(PrintWriter out) {

    void add(String format, Object... values) {
        Object[] safe = Arrays.stream(values)
                .map(value -> value instanceof Number
                        ? value
                        : StringEscapeUtils.escapeXml10(DisplayValues.text(value.toString())))
                .toArray();
        out.print(String.format(Locale.ROOT, format, safe));
    }

    void line(String format, Object... values) {
        add(format, values);
        out.print('\n');
    }
}
