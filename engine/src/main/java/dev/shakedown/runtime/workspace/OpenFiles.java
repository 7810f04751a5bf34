package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which other programs hold some files open, as far as /proc shows them to the engine's user. */
final class OpenFiles {
    private static final Pattern FLAGS = Pattern.compile("(?m)^flags:\\s+([0-7]+)");
    private static final int ACCESS_MODE = 03;
    private static final int APPENDING = 02000;

    /** @param appendsOnly whether all that it writes goes to the file's end, wherever that is by then */
    record Writer(long process, boolean appendsOnly) {}

    private OpenFiles() {}

    /** For each file, the programs that have it open for writing or hold a lock on it. */
    static Map<Path, List<Writer>> writers(Collection<Path> files) throws IOException {
        Map<Object, List<Writer>> byIdentity = new HashMap<>();
        Map<Path, List<Writer>> byPath = new HashMap<>();
        for (Path file : files) {
            if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
                byPath.put(file, byIdentity.computeIfAbsent(identity(file), key -> new ArrayList<>()));
            }
        }
        if (!byPath.isEmpty()) {
            try (DirectoryStream<Path> processes = Files.newDirectoryStream(Path.of("/proc"), "[0-9]*")) {
                processes.forEach(process -> inspect(process, byIdentity));
            }
        }
        byPath.values().removeIf(List::isEmpty);
        return byPath;
    }

    /** The same for every name of one file. */
    static Object identity(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    private static void inspect(Path process, Map<Object, List<Writer>> wanted) {
        try {
            for (Path descriptor : UntrustedTrees.list(process.resolve("fd"))) {
                note(process, descriptor, wanted);
            }
        } catch (IOException | UncheckedIOException ignored) {
            // The process has ended, or is another user's.
        }
    }

    private static void note(Path process, Path descriptor, Map<Object, List<Writer>> wanted) {
        try {
            List<Writer> writers = wanted.get(identity(descriptor));
            if (writers != null) {
                String state = Files.readString(process.resolve("fdinfo").resolve(descriptor.getFileName()));
                Matcher field = FLAGS.matcher(state);
                long flags = field.find() ? Long.parseLong(field.group(1), 8) : 0;
                boolean locks = state.contains("\nlock:");
                if (locks || (flags & ACCESS_MODE) != 0) {
                    writers.add(new Writer(
                            Long.parseLong(String.valueOf(process.getFileName())), !locks && (flags & APPENDING) != 0));
                }
            }
        } catch (IOException ignored) {
            // The file was closed meanwhile.
        }
    }
}
