package dev.shakedown.benchmarks.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Hashes;
import java.util.Arrays;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A repository's files as a model reads them. */
final class RepositoryListing {
    private RepositoryListing() {}

    /** With line feeds alone, since a model cannot see carriage returns. Empty if the file is not UTF-8 text. */
    static Optional<String> text(FileTree.Entry file) {
        String text = file.text();
        return text.indexOf('\0') < 0 && Arrays.equals(text.getBytes(UTF_8), file.content())
                ? Optional.of(text.replace("\r\n", "\n"))
                : Optional.empty();
    }

    /** Of names and contents alone. */
    static String hash(FileTree files) {
        return Hashes.hex(files.entries().entrySet().stream()
                .flatMap(file ->
                        Stream.of(file.getKey(), Hashes.hex(file.getValue().content())))
                .toArray(String[]::new));
    }

    /** Whether there is a file or a folder of that name. */
    static boolean exists(FileTree files, String path) {
        return files.get(path).isPresent() || !files.under(path).isEmpty();
    }

    /** The text of each file whose whole path matches. */
    static SortedMap<String, String> matching(FileTree files, Pattern paths) {
        SortedMap<String, String> texts = new TreeMap<>();
        files.entries().forEach((path, file) -> {
            if (paths.matcher(path).matches()) {
                texts.put(path, file.text());
            }
        });
        return texts;
    }
}
