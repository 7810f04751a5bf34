package dev.shakedown.runtime.workspace;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.CsvSeparators;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** A CSV file whose first row names its columns. Every value is text, exactly as written. */
record CsvTable(List<String> columns, List<List<String>> rows) {
    private static final CsvMapper MAPPER = new CsvMapper();
    private static final int MOST_COLUMNS = 1_000;

    /** Each row of an answer repeats every name, so a small file can ask for an enormous one. */
    private static final int MOST_ANSWERED = 2_000_000;

    private static final int LONGEST_NAME = 200;

    /** @throws UserError if it is not such a table */
    static CsvTable read(String name, byte[] content) {
        InputProblems problems = new InputProblems();
        String text = TextFiles.decode(name, content, problems).orElse("");
        problems.throwIfAny();
        String first = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
        List<List<String>> rows = CsvSeparators.declared(first)
                .map(separator -> split(name, text.substring(text.indexOf(first) + first.length()), separator))
                .orElseGet(() -> split(name, text, CsvSeparators.detect(first)));
        if (rows.isEmpty()) {
            throw new UserError(name + " is empty");
        }
        if (rows.getFirst().size() > MOST_COLUMNS
                || rows.getFirst().stream().anyMatch(column -> column.length() > LONGEST_NAME)) {
            throw new UserError(name + " may have " + Texts.count(MOST_COLUMNS, "column") + ", with names of "
                    + Texts.count(LONGEST_NAME, "character"));
        }
        List<String> columns = distinct(rows.removeFirst());
        for (int at = 0; at < rows.size(); at++) {
            if (rows.get(at).stream().skip(columns.size()).anyMatch(value -> !value.isBlank())) {
                throw new UserError(name + ": row " + (at + 2) + " has more values than the first row has names");
            }
        }
        return new CsvTable(columns, rows);
    }

    /**
     * The rows that have, in each named column, one of the values given for it.
     *
     * @throws UserError if there is no such column, or too much matches
     */
    List<Map<String, String>> filter(Map<String, List<String>> wanted) {
        for (String column : wanted.keySet()) {
            if (!columns.contains(column)) {
                throw new UserError("there is no column '" + column + "'" + Texts.suggest(column, columns));
            }
        }
        List<List<String>> found = new ArrayList<>(rows);
        for (var filter : wanted.entrySet()) {
            int column = columns.indexOf(filter.getKey());
            Set<String> values = Set.copyOf(filter.getValue());
            found.removeIf(row -> !values.contains(cell(row, column)));
        }

        if ((long) found.size() * columns.size() > MOST_ANSWERED) {
            throw new UserError(
                    "the answer would have more than " + Texts.count(MOST_ANSWERED, "value") + "; narrow the query");
        }
        return found.stream().map(this::named).toList();
    }

    private Map<String, String> named(List<String> row) {
        Map<String, String> named = new LinkedHashMap<>();
        for (int at = 0; at < columns.size(); at++) {
            named.put(columns.get(at), cell(row, at));
        }
        return named;
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }

    private static List<List<String>> split(String name, String text, char separator) {
        List<List<String>> rows = new ArrayList<>();
        try (JsonParser parser = MAPPER.reader(CsvSchema.emptySchema().withColumnSeparator(separator))
                .createParser(text)) {
            List<String> row = new ArrayList<>();
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING) {
                    row.add(parser.getString());
                } else if (token == JsonToken.END_ARRAY) {
                    if (!row.stream().allMatch(String::isBlank)) {
                        rows.add(row);
                    }
                    row = new ArrayList<>();
                }
            }
        } catch (JacksonException e) {
            throw new UserError(name + ": row " + (rows.size() + 1) + " is not CSV: " + e.getOriginalMessage(), e);
        }
        return rows;
    }

    /** A repeated name gets a number, so that no column is lost. */
    private static List<String> distinct(List<String> names) {
        Set<String> columns = new LinkedHashSet<>();
        for (String written : names) {
            String name = written.strip();
            for (int number = 2; !columns.add(name); number++) {
                name = written.strip() + "_" + number;
            }
        }
        return List.copyOf(columns);
    }
}
