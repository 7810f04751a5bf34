package dev.shakedown.results.reports;

import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.dataformat.csv.CsvFactory;

/** Writes rows in which a spreadsheet finds no formula. */
final class CsvWriter implements AutoCloseable {
    /** A cell of a spreadsheet holds 32,767 characters. */
    private static final int LONGEST_CELL = 32_000;

    /** What starts a formula, also in full width. A negative number is harmless. */
    private static final Pattern FORMULA =
            Pattern.compile("(?!-\\d+(\\.\\d+)?\\z)[\\s\\p{Z}\\p{Cf}]*+[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20]|[\\t\\n]");

    private final JsonGenerator rows;

    CsvWriter(PrintWriter out) {
        rows = CsvFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(ObjectWriteContext.empty(), out);
    }

    /** Adds to the current row. Null is an empty cell. */
    void add(@Nullable Object... cells) {
        if (!rows.streamWriteContext().inArray()) {
            rows.writeStartArray();
        }
        for (Object cell : cells) {
            switch (cell) {
                case null -> rows.writeString("");
                case BigDecimal amount ->
                    rows.writeNumber(amount.stripTrailingZeros().toPlainString());
                case Number number -> rows.writeNumber(number.toString());
                case Enum<?> constant -> rows.writeString(Texts.label(constant));
                default -> rows.writeString(text(cell.toString()));
            }
        }
    }

    void endRow() {
        rows.writeEndArray();
    }

    @Override
    public void close() {
        rows.close();
    }

    private static String text(String untrusted) {
        String text = Texts.abridge(DisplayValues.text(untrusted), LONGEST_CELL);
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
