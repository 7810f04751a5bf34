package dev.shakedown.engine.suite;

import dev.shakedown.util.input.CsvSeparators;
import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.PastedFences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** Reads a table as spreadsheets save it. The header is found by its names, below any title lines. */
final class CsvRows {
    private static final CsvFactory FACTORY =
            CsvFactory.builder().enable(CsvReadFeature.TRIM_SPACES).build();
    private static final int MOST_TITLE_LINES = 50;

    /** An error value, in any language, which is what becomes of {@code --force}; or a long number, rounded. */
    private static final Pattern SPREADSHEET_DAMAGE =
            Pattern.compile("#¡?¿?[\\p{Lu}/0]{2,12}[?!]|#N/A|\\d[.,]\\d{1,5}E\\+\\d\\d");

    /** How programs keep a spreadsheet from reformatting a text. */
    private static final Pattern TEXT_FORMULA = Pattern.compile("=\"([^\"]*)\"");

    /** @param line counts from 1 */
    private record Header(int line, int offset, char separator, List<String> names) {
        long countOf(List<String> required) {
            return required.stream()
                    .filter(field -> names.contains(QuestionRows.nameOf(field, names)))
                    .count();
        }
    }

    private final Header header;
    private final QuestionRows rows;

    private CsvRows(Header header, QuestionRows rows) {
        this.header = header;
        this.rows = rows;
    }

    static void read(String text, QuestionRows rows) {
        List<String> required = rows.required();
        Header header = findHeader(text, required);
        if (header == null) {
            return;
        }
        if (!rows.columns().isEmpty()) {
            char separator = separatorOfFirstRow(
                            text, cells -> cells.size() == rows.columns().size())
                    .orElse(header.separator());
            new CsvRows(new Header(1, 0, separator, rows.columns()), rows).readBody(text);
            return;
        }
        Optional<Character> headless = header.countOf(required) < required.size()
                ? separatorOfFirstRow(text, CsvRows::isHeadless)
                : Optional.empty();
        if (headless.isPresent()) {
            new CsvRows(new Header(1, 0, headless.get(), PublishedLayouts.HEADLESS_COLUMNS), rows).readBody(text);
            return;
        }
        if (header.names().size() == 1
                && required.size() > 1
                && required.stream().allMatch(header.names().getFirst()::contains)) {
            rows.problem(
                    header.line(),
                    "the header is all in one cell; separate the columns with commas, semicolons or tabs, outside quotes");
            return;
        }
        List<String> problems = new ArrayList<>();
        for (String field : Stream.concat(QuestionRows.FIELDS.stream(), required.stream())
                .distinct()
                .toList()) {
            int times = Collections.frequency(header.names(), QuestionRows.nameOf(field, header.names()));
            if (times == 0 && required.contains(field)) {
                problems.add("the column " + QuestionRows.missing(field, header.names()));
            } else if (times > 1) {
                problems.add("the column '" + field + "' is given twice");
            }
        }
        problems.forEach(problem -> rows.problem(header.line(), problem));
        if (problems.isEmpty()) {
            new CsvRows(header, rows).readBody(text.substring(header.offset()));
        }
    }

    /** Without a header, no line need be a whole row, so the separator is the one that gives the first row its shape. */
    private static Optional<Character> separatorOfFirstRow(String text, Predicate<List<String>> fits) {
        return Stream.of('\t', ';', ',')
                .filter(separator -> fits.test(names(text, separator)))
                .findFirst();
    }

    /** Whether a row is a question, four options and a letter. */
    private static boolean isHeadless(List<String> row) {
        List<String> cells =
                row.reversed().stream().dropWhile(String::isEmpty).toList().reversed();
        return cells.size() == PublishedLayouts.HEADLESS_COLUMNS.size()
                && cells.getLast().matches("[a-d]")
                && !cells.subList(2, 6).equals(List.of("a", "b", "c", "d"));
    }

    /** The first line that names the required columns, or else the one that comes nearest. */
    private static @Nullable Header findHeader(String text, List<String> required) {
        Comparator<Header> fit = Comparator.<Header>comparingLong(header -> header.countOf(required))
                .thenComparing(header -> header.names().size() > 1);
        List<String> lines = text.lines().limit(MOST_TITLE_LINES).toList();
        Optional<Character> declared = lines.stream().findFirst().flatMap(CsvSeparators::declared);
        Header best = null;
        int offset = 0;
        for (int index = 0;
                index < lines.size() && (best == null || best.countOf(required) < required.size());
                index++) {
            String line = lines.get(index);
            if (!line.isBlank() && (index > 0 || declared.isEmpty())) {
                char separator = declared.orElseGet(() -> CsvSeparators.detect(line));
                Header header = new Header(index + 1, offset, separator, names(line, separator));
                best = best == null || fit.compare(header, best) > 0 ? header : best;
            }
            offset += line.length() + 1;
        }
        return best;
    }

    private static List<String> names(String line, char separator) {
        try (JsonParser parser = open(line, separator)) {
            parser.nextToken();
            return cells(parser).stream().map(FieldNames::fold).toList();
        } catch (JacksonException e) {
            return List.of();
        }
    }

    private void readBody(String text) {
        int line = header.line();
        try (JsonParser parser = open(text, header.separator())) {
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                List<String> cells = cells(parser);
                add(line, cells);
                line++;
                for (String cell : cells) {
                    for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                        line++;
                    }
                }
            }
        } catch (JacksonException e) {
            rows.problem(
                    line,
                    "a quoted field is not closed, or goes on after its closing quote; within quotes, write a quote"
                            + " twice");
        }
    }

    private void add(int line, List<String> cells) {
        List<String> names = header.names();
        Map<String, Object> fields = new HashMap<>();
        boolean blank = true;
        boolean repeatsHeader = cells.size() >= names.size();
        boolean hasExtraField = false;
        for (int column = 0; column < Math.max(cells.size(), names.size()); column++) {
            String cell = column < cells.size() ? cells.get(column) : "";
            String name = column < names.size() ? names.get(column) : "";
            fields.put(name, cell.startsWith("=") ? textOfFormula(cell) : cell);
            blank &= cell.isBlank();
            repeatsHeader = repeatsHeader && name.equals(FieldNames.fold(cell));
            // An unnamed first column is a row index, as pandas and R write it.
            hasExtraField |= column > 0 && name.isEmpty() && !cell.isBlank();
        }
        if (cells.size() == 1 && PastedFences.startsWithOne(cells.getFirst())) {
            rows.problem(line, PastedFences.PROBLEM);
        } else if (joinsRows(cells)) {
            rows.problem(
                    line,
                    "a quote at the start of a field joins this row with the next ones; put quotes around that field,"
                            + " and write its own quote twice");
        } else if (hasExtraField) {
            String separator = header.separator() == '\t' ? "a tab" : "'" + header.separator() + "'";
            rows.problem(
                    line, "has more fields than the header names; put quotes around a field that holds " + separator);
        } else if (!blank && !repeatsHeader) {
            rejectSpreadsheetDamage(line, cells);
            rows.add(line, fields);
        }
    }

    /** Many programs write tabs with no quoting. A lone quote then opens a field, each line of which is a whole row. */
    private boolean joinsRows(List<String> cells) {
        if (header.separator() != '\t'
                || cells.stream().noneMatch(cell -> cell.contains("\n") && cell.contains("\t"))) {
            return false;
        }
        List<String> lines =
                String.join("\t", cells).lines().filter(line -> !line.isBlank()).toList();
        return lines.subList(0, Math.max(0, lines.size() - 1)).stream()
                .allMatch(line -> line.indexOf('\t') > 0
                        && line.split("\t", -1).length <= header.names().size());
    }

    private static String textOfFormula(String cell) {
        Matcher formula = TEXT_FORMULA.matcher(cell);
        return formula.matches() ? formula.group(1) : cell;
    }

    private void rejectSpreadsheetDamage(int line, List<String> cells) {
        for (String field : rows.required()) {
            int column = header.names().indexOf(QuestionRows.nameOf(field, header.names()));
            String cell = column >= 0 && column < cells.size() ? cells.get(column) : "";
            if (SPREADSHEET_DAMAGE.matcher(cell).matches()) {
                rows.problem(
                        line,
                        "'" + field + "' is " + cell + ", which a spreadsheet writes in place of what was typed; format"
                                + " the column as text and type it again. If it is meant, write =\"" + cell + "\"");
            }
        }
    }

    private static List<String> cells(JsonParser parser) {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
            cells.add(parser.getString());
        }
        return cells;
    }

    private static JsonParser open(String text, char separator) {
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator);
        return FACTORY.createParser(
                new ObjectReadContext.Base() {
                    @Override
                    public CsvSchema getSchema() {
                        return schema;
                    }
                },
                text);
    }
}
