package dev.shakedown.results.dotai;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Finds files by the end of their names. */
final class FileSearch {
    private FileSearch() {}

    /**
     * Links below the root are not followed, so nothing outside it is ever changed.
     *
     * @param root a real path: a folder, or a file, which is taken whatever its name
     * @param unreadable is told of each thing that is passed over
     */
    static List<Path> find(Path root, String ending, Consumer<String> unreadable) {
        SortedSet<Path> found = new TreeSet<>();
        try {
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (file.equals(root)
                            || file.toString().toLowerCase(Locale.ROOT).endsWith(ending)) {
                        if (attributes.isRegularFile()) {
                            found.add(file);
                        } else {
                            unreadable.accept(file + ": is a link, or not a regular file");
                        }
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    unreadable.accept(file + ": cannot be read: " + TextFiles.explain(failure));
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UserError("cannot read " + root + ": " + TextFiles.explain(e), e);
        }
        return List.copyOf(found);
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UserError("cannot read " + path + ": " + TextFiles.explain(e), e);
        }
    }
}
