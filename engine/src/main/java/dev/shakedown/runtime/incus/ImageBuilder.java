package dev.shakedown.runtime.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds the default image, once for each version of its recipe, and keeps it among the tools. */
public record ImageBuilder(HostMachine host) {
    private static final String RECIPE = JarResources.text(ImageBuilder.class, "build-image.sh");
    private static final List<String> FILES = List.of("metadata.tar", "rootfs.tar");

    Path folder() {
        return host.tools()
                .resolve("images")
                .resolve(ImageFingerprints.DEFAULT + "-"
                        + Hashes.hex(RECIPE, System.getProperty("os.arch")).substring(0, 12));
    }

    /** @param mirrors for mmdebstrap; empty for Debian's own */
    public List<Path> build(boolean again, List<String> mirrors, Consumer<String> progress)
            throws IOException, InterruptedException {
        Path folder = folder();
        List<Path> files = FILES.stream().map(folder::resolve).toList();
        if (!again && files.stream().allMatch(Files::exists)) {
            return files;
        }
        if (host.program("mmdebstrap").isEmpty()
                || host.program("apt-ftparchive").isEmpty()) {
            throw new UserError(
                    "building the image needs the packages mmdebstrap and apt-utils; or build it elsewhere and run 'shakedown image METADATA ROOTFS'");
        }
        Files.createDirectories(folder);
        try (FileChannel channel =
                        FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.lock()) {
            if (again || !files.stream().allMatch(Files::exists)) {
                progress.accept("Building the image in " + folder + ". That takes a few minutes.");
                // The recipe makes it last, so it marks a build that is whole.
                Files.deleteIfExists(files.getFirst());
                run(folder, mirrors);
            }
        }
        return files;
    }

    private void run(Path folder, List<String> mirrors) throws IOException, InterruptedException {
        Path log = folder.resolve("build.log");
        List<String> command = Stream.concat(Stream.of("/bin/sh", "-c", RECIPE, "build-image"), mirrors.stream())
                .toList();
        // Packages run scripts of their own, which have no need of the user's keys.
        Map<String, String> variables = new HashMap<>();
        for (String name : List.of("PATH", "HOME", "USER", "TMPDIR", "http_proxy", "https_proxy", "no_proxy")) {
            host.variable(name).ifPresent(value -> variables.put(name, value));
        }
        Files.deleteIfExists(log);
        Process process = new HostCommand(command, folder, variables).start(log);
        try {
            process.getOutputStream().close();
            if (process.waitFor() != 0) {
                List<String> lines =
                        new String(Files.readAllBytes(log), UTF_8).lines().toList();
                throw new UserError("the image could not be built; " + log + " ends:\n"
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - 10), lines.size())));
            }
        } finally {
            // Told to end, mmdebstrap unmounts and deletes what it made.
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
