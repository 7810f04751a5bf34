package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies and compares the contents of open files. */
public final class FileBytes {
    private static final int BLOCK = 1 << 20;

    private FileBytes() {}

    /** Writes the source, from an offset to where it ends now, at the target's position. */
    public static void copy(FileChannel source, long from, FileChannel target) throws IOException {
        long end = source.size();
        long moved = 1;
        for (long at = from; at < end && moved > 0; at += moved) {
            moved = source.transferTo(at, end - at, target);
        }
    }

    /** Gives a file other content and keeps its identity. It is never empty in between. */
    static void overwrite(FileChannel file, Path content) throws IOException {
        try (FileChannel source = FileChannel.open(content, READ)) {
            copy(source, 0, file.position(0));
            file.truncate(source.size()).force(false);
        }
    }

    static boolean startsWith(Path file, Path start) throws IOException {
        long difference = Files.mismatch(file, start);
        return difference < 0 || difference == Files.size(start);
    }

    static boolean endsWithLine(Path file) throws IOException {
        try (FileChannel bytes = FileChannel.open(file, READ, NOFOLLOW_LINKS)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return bytes.size() > 0 && bytes.read(last, bytes.size() - 1) == 1 && last.get(0) == '\n';
        }
    }

    /** Whether each byte of a file, from an offset on, is the one that either of two others has at that place. */
    static boolean isMixOf(FileChannel file, long from, Path one, Path other) throws IOException {
        InputStream rest = Channels.newInputStream(file.position(from));
        try (InputStream ones = Files.newInputStream(one);
                InputStream others = Files.newInputStream(other)) {
            for (byte[] block = rest.readNBytes(BLOCK); block.length > 0; block = rest.readNBytes(BLOCK)) {
                byte[] first = ones.readNBytes(BLOCK);
                byte[] second = others.readNBytes(BLOCK);
                for (int at = 0; at < block.length; at++) {
                    if (!(at < first.length && block[at] == first[at])
                            && !(at < second.length && block[at] == second[at])) {
                        return false;
                    }
                }
            }
            return true;
        }
    }
}
