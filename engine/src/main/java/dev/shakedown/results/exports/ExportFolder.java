package dev.shakedown.results.exports;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** The folder of one dataset. Nothing in it is ever overwritten, and every failure is a {@link UserError}. */
public final class ExportFolder {
    private final Path root;

    private ExportFolder(Path root) {
        this.root = root;
    }

    /** @param parts folders that the dataset has even when they stay empty */
    public static ExportFolder begin(Path root, String... parts) {
        try (Stream<Path> present = Files.list(Files.createDirectories(root))) {
            if (present.findAny().isPresent()) {
                throw new UserError(
                        root + " is not empty, and two datasets must not be mixed; name another with --out");
            }
            for (String part : parts) {
                Files.createDirectory(root.resolve(part));
            }
        } catch (IOException e) {
            throw new UserError("cannot write " + root + ": " + TextFiles.explain(e), e);
        }
        return new ExportFolder(root);
    }

    public void create(String path, byte[] content) {
        write(path, content, StandardOpenOption.CREATE_NEW);
    }

    public void append(String path, byte[] content) {
        write(path, content, StandardOpenOption.CREATE);
    }

    private void write(String path, byte[] content, StandardOpenOption creation) {
        Path file = root.resolve(path);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, content, creation, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UserError("cannot write " + file + ": " + TextFiles.explain(e), e);
        }
    }
}
