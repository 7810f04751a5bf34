package dev.shakedown.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills {@code {{name}}} with a trial's values. Doubled braces, as in {@code {{{{ name }}}}}, give the name in plain
 * ones. Anything else is left as it is, and so is everything when there are no values.
 */
public final class Placeholders {
    private static final String NAME = " ?([A-Za-z_][A-Za-z0-9_]*) ?";

    /** A placeholder that is not escaped. Its group is the name. */
    public static final Pattern PATTERN = Pattern.compile("\\{\\{(?:(?<!\\{{4})|(?! ?\\w+ ?}{4}))" + NAME + "}}");

    private static final Pattern ANY = Pattern.compile("\\{\\{" + NAME + "}}");
    private static final Pattern ESCAPED_OR_NOT = Pattern.compile("\\{\\{(" + ANY + ")}}|" + ANY);

    private Placeholders() {}

    public static String fill(String text, Map<String, ?> values) {
        if (values.isEmpty()) {
            return text;
        }
        return ESCAPED_OR_NOT.matcher(text).replaceAll(match -> {
            Object value = match.group(1) == null ? values.get(match.group(3)) : match.group(1);
            return Matcher.quoteReplacement(value == null ? match.group() : value.toString());
        });
    }

    /** The text as it must be written for filling to give it back. */
    public static String escape(String text) {
        return ANY.matcher(text).replaceAll("{{$0}}");
    }

    /** Literal files are written so that filling their text gives it back as it was. */
    public static FileTree escapeLiteral(FileTree files) {
        return rewrite(files, true, Placeholders::escape);
    }

    /** Literal files stay as they are. */
    public static FileTree fill(FileTree files, Map<String, ?> values) {
        return rewrite(files, false, text -> fill(text, values));
    }

    /** Files that are not UTF-8 are passed over. */
    private static FileTree rewrite(FileTree files, boolean literal, UnaryOperator<String> change) {
        SortedMap<String, FileTree.Entry> changed = new TreeMap<>();
        files.entries().forEach((path, entry) -> {
            String text = entry.text();
            boolean isText = Arrays.equals(text.getBytes(UTF_8), entry.content());
            changed.put(
                    path,
                    isText && entry.literal() == literal
                            ? new FileTree.Entry(change.apply(text).getBytes(UTF_8), entry.mode(), entry.modified())
                            : entry);
        });
        return new FileTree(changed);
    }

    /** Fills every string in a JSON value. A string that is one placeholder alone takes the value's own type. */
    public static @Nullable Object fillValue(@Nullable Object json, Map<String, ?> values) {
        return switch (json) {
            case null -> null;
            case String text -> {
                Matcher whole = PATTERN.matcher(text);
                yield whole.matches() && values.containsKey(whole.group(1))
                        ? values.get(whole.group(1))
                        : fill(text, values);
            }
            case List<?> list ->
                list.stream().map(item -> fillValue(item, values)).toList();
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> filled = new LinkedHashMap<>();
                map.forEach((key, value) -> filled.put(fill(key.toString(), values), fillValue(value, values)));
                yield filled;
            }
            default -> json;
        };
    }
}
