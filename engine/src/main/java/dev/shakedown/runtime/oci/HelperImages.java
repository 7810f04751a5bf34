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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Images that are made of this machine's own programs, so that no registry is asked. Helper containers run on them
 * beside a task's, out of the contestant's reach. Thread-safe.
 */
final class HelperImages {
    private static final Pattern LIBRARY = Pattern.compile("(?m)\\s(/\\S+) \\(0x");
    private static final List<String> BASE_PROGRAMS =
            List.of(("awk base64 basename bash cat chmod chown cp cut date dd df"
                            + " diff dirname du env false find grep gzip head id kill ln ls mkdir mkfifo mktemp mv printenv readlink"
                            + " rm rmdir sed seq sha256sum sleep socat sort stat tail tar tee test timeout touch tr true uname uniq"
                            + " wc whoami xargs yes")
                    .split(" ", -1));
    private static final String BASE_STEPS = """
            RUN mkdir -p /app /etc /root /tmp /usr/local/bin /var && chmod 1777 /tmp \\
              && for file in /usr/bin/*; do [ -e "/bin/${file##*/}" ] || ln -s "$file" /bin/; done \\
              && printf 'root:x:0:0::/root:/bin/bash\\nnobody:x:65534:65534::/:/bin/sh\\n' >/etc/passwd \\
              && printf 'root:x:0:\\nnogroup:x:65534:\\n' >/etc/group
            WORKDIR /app
            """;

    private final HostMachine host;
    private final ContainerImages images;
    private final Map<String, ImageSource.Built> sources = new ConcurrentHashMap<>();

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
        if (find(host, program).isEmpty()) {
            throw new TrialFault(FailureCause.UNSUPPORTED, missing(program));
        }
        return images.obtainOwn(sources.computeIfAbsent(program, name -> gather(List.of("sleep", name), "")));
    }

    /** Makes {@link ContainerHost#BASE_IMAGE} if the source is that image or builds on it, and the engine lacks it. */
    void provideBaseFor(ImageSource source) throws InterruptedException {
        String text = source instanceof ImageSource.Built built
                ? built.context().get(built.dockerfile()).orElseThrow().text()
                : source.name();
        if (text.contains(ContainerHost.BASE_IMAGE) && !images.has(ContainerHost.BASE_IMAGE)) {
            FileTree context = gather(BASE_PROGRAMS, BASE_STEPS).context();
            images.obtainOwn(new ImageSource.Built(ContainerHost.BASE_IMAGE, context, "Dockerfile", Map.of(), ""));
        }
    }

    /** Leaves out the programs that this machine lacks. */
    private ImageSource.Built gather(List<String> programs, String furtherSteps) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "it needs an image of this machine's programs, which only Linux can give");
        }
        List<Path> found = new ArrayList<>(List.of(Path.of("/bin/sh")));
        programs.forEach(name -> find(host, name).ifPresent(found::add));
        SortedMap<String, FileTree.Entry> files = new TreeMap<>();
        try {
            List<String> line = new ArrayList<>(List.of("ldd"));
            found.forEach(file -> line.add(file.toString()));
            Set<Path> all = new HashSet<>(found);
            LIBRARY.matcher(HostCommand.of(line).ask("").text())
                    .results()
                    .forEach(library -> all.add(Path.of(library.group(1)).normalize()));
            for (Path file : all) {
                files.put("root" + file, new FileTree.Entry(Files.readAllBytes(file), 0755, Instant.EPOCH));
            }
        } catch (IOException e) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "this machine's programs cannot be read: " + e.getMessage());
        }
        String path = found.stream()
                .map(file -> String.valueOf(file.getParent()))
                .distinct()
                .collect(Collectors.joining(":"));
        files.put(
                "Dockerfile",
                FileTree.Entry.of(
                        "FROM scratch\nCOPY root /\nENV PATH=\"/usr/local/bin:" + path + "\"\n" + furtherSteps));
        return ImageSource.Built.of(new FileTree(files), "Dockerfile", Map.of(), "");
    }
}
