package dev.shakedown.benchmarks.kubernetes;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code scripts/setup --kubernetes} installs in one folder, and the engine's own scripts that run on it. */
record ClusterFiles(Path folder) {
    private static final Pattern PACKAGE = Pattern.compile("(?:kubernetes-)?(server|helm|etcd)-([\\d.]+)-.*\\.json");

    Path programs() {
        return folder.resolve("programs");
    }

    Path python() {
        return programs().resolve("bin/python3");
    }

    boolean hasControlPlane() {
        return Files.isExecutable(programs().resolve("bin/kube-apiserver")) && Files.isExecutable(python());
    }

    boolean hasNode() {
        return Files.exists(folder.resolve("images/index.json"));
    }

    /** @throws UserError if the installation cannot be read */
    Map<String, String> versions() {
        try (Stream<Path> records = Files.list(programs().resolve("conda-meta"))) {
            Map<String, String> versions = new TreeMap<>();
            records.map(file -> PACKAGE.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .forEach(found -> versions.put(found.group(1).replace("server", "kubernetes"), found.group(2)));
            return versions;
        } catch (IOException e) {
            throw new UserError("cannot read " + programs() + ": " + TextFiles.explain(e), e);
        }
    }

    static String script(String name) {
        return JarResources.text(ClusterFiles.class, name);
    }

    static Map<String, String> scripts(String... names) {
        return Stream.of(names).collect(Collectors.toMap(name -> name, ClusterFiles::script));
    }
}
