package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a file whole or not at all, so that a failed export never costs the one before it. */
final class OutputFile {
    private OutputFile() {}

    interface Content {
        void writeTo(PrintWriter out) throws InterruptedException;
    }

    interface Bytes {
        void writeTo(OutputStream out) throws IOException, InterruptedException;
    }

    /** @param path as the user gave it */
    static boolean isStandardOutput(@Nullable Path path) {
        return path == null || path.toString().equals("-");
    }

    static void writeOrPrint(Terminal terminal, @Nullable Path path, Content content) throws InterruptedException {
        if (isStandardOutput(path)) {
            content.writeTo(terminal.out());
            terminal.out().flush();
        } else {
            write(terminal.resolve(requireNonNull(path)), content);
        }
    }

    static void write(Path target, Content content) throws InterruptedException {
        writeBytes(target, bytes -> {
            PrintWriter out = new PrintWriter(bytes, false, UTF_8);
            content.writeTo(out);
            if (out.checkError()) {
                throw new IOException("a write failed; is the disk full?");
            }
        });
    }

    static void writeBytes(Path target, Bytes content) throws InterruptedException {
        try {
            // Renaming over a link or a device, such as /dev/stdout, would replace it.
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                    && !Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)) {
                fill(target, content);
                return;
            }
            Files.createDirectories(requireNonNull(target.getParent()));
            Path partial = target.resolveSibling("." + UUID.randomUUID() + ".partial");
            try {
                fill(partial, content);
                if (Files.exists(target)) {
                    Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
                }
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new UserError("cannot write " + target + ": " + TextFiles.explain(e), e);
        }
    }

    private static void fill(Path file, Bytes content) throws IOException, InterruptedException {
        try (OutputStream out = Files.newOutputStream(file)) {
            content.writeTo(out);
        }
    }
}
