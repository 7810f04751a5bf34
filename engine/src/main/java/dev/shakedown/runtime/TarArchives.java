package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Files as they go into a guest and come out. */
public final class TarArchives {
    private TarArchives() {}

    /** Everyone may read each file, and execute it if its owner could. */
    public static byte[] pack(FileTree files, long user, long group) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream archive = new TarArchiveOutputStream(packed, UTF_8.name())) {
            archive.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            archive.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            for (Map.Entry<String, FileTree.Entry> file : files.entries().entrySet()) {
                FileTree.Entry entry = file.getValue();
                TarArchiveEntry head = new TarArchiveEntry(file.getKey());
                head.setSize(entry.content().length);
                head.setMode(isExecutable(entry) ? 0755 : 0644);
                head.setUserId(user);
                head.setGroupId(group);
                head.setModTime(entry.modified().getEpochSecond() * 1000);
                archive.putArchiveEntry(head);
                archive.write(entry.content());
                archive.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    public static boolean isExecutable(FileTree.Entry entry) {
        return (entry.mode() & 0100) != 0;
    }

    /** The regular files, by their names in the archive. */
    public static SortedMap<String, FileTree.Entry> unpack(byte[] packed) throws IOException {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>();
        try (TarArchiveInputStream archive =
                new TarArchiveInputStream(new ByteArrayInputStream(packed), UTF_8.name())) {
            TarArchiveEntry head;
            while ((head = archive.getNextEntry()) != null) {
                FileTree.Entry linked = head.isLink() ? files.get(head.getLinkName()) : null;
                if (linked != null) {
                    files.put(head.getName(), linked);
                } else if (head.getLinkFlag() == TarConstants.LF_NORMAL) {
                    files.put(
                            head.getName(),
                            new FileTree.Entry(
                                    archive.readAllBytes(),
                                    head.getMode() & 0777,
                                    head.getLastModifiedTime().toInstant()));
                }
            }
        }
        return files;
    }
}
