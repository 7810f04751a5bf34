package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Images that hold one of this machine's programs and a shell. They work beside a task's containers, out of the
 * contestant's reach, so that a task's image needs no such program and no registry is asked. Thread-safe.
 */
final class HelperImages {
    private static final Pattern LIBRARY = Pattern.compile("(?m)\\s(/\\S+) \\(0x");

    private final HostMachine host;
    private final ContainerImages images;
    private final Map<String, ImageSource> sources = new ConcurrentHashMap<>();

    HelperImages(HostMachine host, ContainerImages images) {
        this.host = host;
        this.images = images;
    }

    static Optional<Path> find(HostMachine host, String name) {
        return Stream.of("/usr/bin", "/usr/sbin", "/bin", "/sbin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .or(() -> host.program(name));
    }

    static String missing(String name) {
        return "it needs Linux with the program " + name + ". To install it, run: scripts/setup --containers";
    }

    /** The program is on the image's PATH. */
    ContainerImage with(String program) throws InterruptedException {
        return images.obtain(sources.computeIfAbsent(program, this::gather), ContainerRequest.BUILD_LIMIT);
    }

    private ImageSource gather(String program) {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>();
        Set<String> path = new LinkedHashSet<>(List.of("/bin"));
        try {
            for (String name : List.of("sh", "sleep", program)) {
                Path file = name.equals("sh")
                        ? Path.of("/bin/sh")
                        : find(host, name).orElseThrow(() -> new IOException(missing(name)));
                path.add(String.valueOf(file.getParent()));
                add(file, files);
                Matcher libraries = LIBRARY.matcher(
                        HostCommand.of(List.of("ldd", file.toString())).ask("").text());
                while (libraries.find()) {
                    add(Path.of(libraries.group(1)).normalize(), files);
                }
            }
        } catch (IOException e) {
            throw new TrialFault(FailureCause.UNSUPPORTED, String.valueOf(e.getMessage()));
        }
        files.put(
                "Dockerfile",
                FileTree.Entry.of("FROM scratch\nCOPY root /\nENV PATH=\"" + String.join(":", path) + "\"\n"));
        return ImageSource.Built.of(new FileTree(files), "Dockerfile", Map.of(), "");
    }

    private static void add(Path file, Map<String, FileTree.Entry> files) throws IOException {
        files.put("root" + file, new FileTree.Entry(Files.readAllBytes(file), 0755, Instant.EPOCH));
    }
}
