package dev.shakedown.spi;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a session holds at one moment. Two of them, from before and after the contestant's work, show what it changed.
 *
 * @param folder the absolute path at which the relative names of files start, without a slash at its end
 */
public record Inventory(List<Item> items, String folder) {
    public static final Inventory EMPTY = new Inventory(List.of(), "");

    /** The fields of a log. */
    public static final Map<String, Object> LOG = Map.of("type", "log");

    public enum Kind {
        FILE,
        RESOURCE,
        SERVICE,
        /** Is only searched for secrets, and may change freely: a log, an output, a commit. */
        PLACE
    }

    /** Stands for a value of which only a change can be told. */
    public record Digest(String text) {}

    /**
     * @param identity stays when it is renamed, and changes when it is replaced; null if the name is all that it has
     * @param fields plain JSON values or {@link Digest}s. They are compared, and searched for secrets.
     * @param secrets the names of those that the session found in what the fields do not show
     * @param machine the instance that it is in, or "". One that was not listed both times is not compared.
     */
    public record Item(
            Kind kind,
            String name,
            @Nullable String identity,
            Map<String, ?> fields,
            Set<String> secrets,
            String machine) {
        public Item(Kind kind, String name, @Nullable String identity, Map<String, ?> fields) {
            this(kind, name, identity, fields, Set.of(), "");
        }

        /** Whether it is a file that may come and grow freely, so that only its loss is a change. */
        public boolean isLog() {
            return kind == Kind.FILE && fields.equals(LOG);
        }
    }

    /** Files that a reply may give again. Writing them out changes the white space at their ends, so that does not count. */
    public static Inventory of(FileTree files) {
        return EMPTY.with(files.entries().entrySet().stream()
                .map(file -> new Item(
                        Kind.FILE,
                        file.getKey(),
                        null,
                        Map.of(
                                "content",
                                file.getValue().text().replace("\r\n", "\n").stripTrailing())))
                .toList());
    }

    public Inventory with(List<Item> more) {
        return new Inventory(Stream.concat(items.stream(), more.stream()).toList(), folder);
    }
}
