package dev.shakedown.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Files held in memory, by relative path with forward slashes. */
public record FileTree(SortedMap<String, Entry> entries) {
    public static final FileTree EMPTY = new FileTree(new TreeMap<>());

    /**
     * A regular file. Nobody changes the content once it is here.
     *
     * @param literal whether {@link Placeholders} leaves it alone
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Entry(byte[] content, int mode, Instant modified, boolean literal) {
        public Entry(byte[] content, int mode, Instant modified) {
            this(content, mode, modified, false);
        }

        public Entry asLiteral() {
            return new Entry(content, mode, modified, true);
        }

        public static Entry of(String text) {
            return new Entry(text.getBytes(UTF_8), 0644, Instant.EPOCH);
        }

        public String text() {
            return new String(content, UTF_8);
        }
    }

    public FileTree {
        entries = Collections.unmodifiableSortedMap(new TreeMap<>(entries));
    }

    public static FileTree ofText(Map<String, String> files) {
        SortedMap<String, Entry> entries = new TreeMap<>();
        files.forEach((path, text) -> entries.put(path, Entry.of(text)));
        return new FileTree(entries);
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Optional<Entry> get(String path) {
        return Optional.ofNullable(entries.get(path));
    }

    /** The files below a folder, by their path within it. */
    public FileTree under(String folder) {
        SortedMap<String, Entry> below = new TreeMap<>();
        // '0' is the character after '/'.
        entries.subMap(folder + "/", folder + "0")
                .forEach((path, entry) -> below.put(path.substring(folder.length() + 1), entry));
        return new FileTree(below);
    }

    /** These files, with all that is below a folder replaced. */
    public FileTree withFolder(String folder, FileTree content) {
        SortedMap<String, Entry> all = new TreeMap<>(entries);
        all.subMap(folder + "/", folder + "0").clear();
        content.entries.forEach((path, entry) -> all.put(folder + "/" + path, entry));
        return new FileTree(all);
    }

    /** These files with others laid over them. */
    public FileTree with(FileTree other) {
        SortedMap<String, Entry> both = new TreeMap<>(entries);
        both.putAll(other.entries);
        return new FileTree(both);
    }
}
