package dev.shakedown.util.input;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what separates a table's columns. */
public final class CsvSeparators {
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\t]*");
    private static final int SAMPLE_LENGTH = 8192;

    private CsvSeparators() {}

    /** The separator that a first line such as {@code sep=;} names. */
    public static Optional<Character> declared(String line) {
        Matcher declaration = DECLARATION.matcher(line);
        return declaration.matches() ? Optional.of(declaration.group(1).charAt(0)) : Optional.empty();
    }

    /** Judges by the header alone, since the prose and decimal commas in the rows below would mislead. */
    public static char detect(String header) {
        CsvParserSettings settings = new CsvParserSettings();
        // The earlier wins a tie, since names and single columns hold commas far more often than tabs.
        settings.setDelimiterDetectionEnabled(true, '\t', ';', ',', '|');
        settings.getFormat().setComment('\0');
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(SAMPLE_LENGTH);
        CsvParser parser = new CsvParser(settings);
        parser.beginParsing(new StringReader(header + "\n"));
        return parser.getDetectedFormat().getDelimiter();
    }
}
