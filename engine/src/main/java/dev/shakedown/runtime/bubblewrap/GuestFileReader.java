package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * Reads a guest's files while its processes may be changing them. The engine cannot open such a path without a race, so
 * the system's tar does, in a sandbox apart from the guest that holds no other files of the host.
 */
record GuestFileReader(GuestLauncher launcher, CommandLauncher.Place place) {
    private static final String PACK = JarResources.text(GuestFileReader.class, "pack.txt");
    private static final int SMALLEST_ENTRY = 512;

    /** The regular files at or below one name in a folder, by their paths from the folder. No link is followed. */
    FileTree read(Path folder, String name, boolean below) throws InterruptedException {
        List<String> line =
                List.of("/bin/sh", "-c", PACK, "sh", folder.toString(), name, below ? "--recursion" : "--no-recursion");
        try {
            Process tar = SandboxProcess.fork(
                    HostCommand.of(launcher.inspect(place, line)).builder().redirectError(Redirect.DISCARD));
            try (InputStream packed = tar.getInputStream()) {
                boolean started = packed.read() == '.';
                FileTree files = unpack(packed, folder.resolve(name).normalize());
                packed.readAllBytes();
                // 1 says that a file changed meanwhile.
                if (!started || tar.waitFor() > 1) {
                    throw new IOException("tar could not read " + folder);
                }
                return files;
            } finally {
                tar.destroyForcibly();
            }
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
    }

    private static FileTree unpack(InputStream packed, Path asked) throws IOException {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>();
        TarArchiveInputStream archive = new TarArchiveInputStream(packed, UTF_8.name());
        long size = 0;
        for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
            size += Math.max(SMALLEST_ENTRY, entry.getSize());
            if (size > Guest.LARGEST_COPY) {
                throw new TrialFault(
                        FailureCause.RESOURCE_LIMIT,
                        asked.getFileName() + " is larger than " + Guest.LARGEST_COPY / CommandLimits.MIB + " MiB");
            }
            if (entry.getLinkFlag() == TarArchiveEntry.LF_NORMAL) {
                files.put(
                        entry.getName().replaceFirst("^(?:\\./)+", ""),
                        new FileTree.Entry(
                                archive.readAllBytes(),
                                entry.getMode() & 0777,
                                entry.getLastModifiedTime().toInstant()));
            }
        }
        return new FileTree(files);
    }
}
