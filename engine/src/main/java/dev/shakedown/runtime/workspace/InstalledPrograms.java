package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The programs and libraries that the agent's shell offers. {@code scripts/setup --toolbox} installs them. */
final class InstalledPrograms {
    static final String INSIDE = "/opt/toolbox";

    private static final List<String> PROGRAMS =
            List.of("bash", "socat", "python3", "node", "git", "curl", "jq", "sqlite3");
    private static final List<String> DATA = List.of("fonts", "nodejs", "npm", "python-wheels");
    private static final List<String> BUNDLES =
            List.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem");
    private static final String BUNDLE_INSIDE = "/run/authorities.pem";
    private static final String VARIABLES = JarResources.text(InstalledPrograms.class, "variables.txt");

    private final HostMachine host;
    private final Sandbox sandbox;
    private final Path folder;

    InstalledPrograms(HostMachine host, Sandbox sandbox) {
        this.host = host;
        this.sandbox = sandbox;
        this.folder = host.tools().resolve("toolbox");
    }

    Path folder() {
        return folder;
    }

    List<String> missing() {
        List<String> missing = new ArrayList<>(
                PROGRAMS.stream().filter(name -> !sandbox.offers(name)).toList());
        // Debian's npm is a link into /usr/share, which only this toolbox mounts.
        if (!sandbox.offers("npm") && !Files.isDirectory(Path.of("/usr/share/nodejs/npm"))) {
            missing.add("npm");
        }
        if (!Files.isRegularFile(folder.resolve("stamp"))) {
            missing.add("uv, prettier and the Python libraries");
        }
        if (!hasFont()) {
            missing.add("the DejaVu fonts");
        }
        return missing;
    }

    List<SandboxMount> mounts() {
        List<SandboxMount> mounts = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            mounts.add(SandboxMount.readOnly(folder, INSIDE));
        }
        DATA.stream()
                .map(name -> Path.of("/usr/share", name))
                .filter(Files::isDirectory)
                .forEach(shared -> mounts.add(SandboxMount.readOnly(shared, shared.toString())));
        Stream.concat(host.variable("SSL_CERT_FILE").stream(), BUNDLES.stream())
                .map(host.workingFolder()::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .ifPresent(bundle -> mounts.add(SandboxMount.readOnly(bundle, BUNDLE_INSIDE)));
        return mounts;
    }

    /** Nothing here comes from the engine's own environment. */
    Map<String, String> variables(PortBridge bridge, EgressPolicy policy) {
        Map<String, String> values = Map.of(
                "toolbox",
                INSIDE,
                "authorities",
                BUNDLE_INSIDE,
                "proxy",
                "http://127.0.0.1:" + bridge.port(),
                "direct",
                policy.reachesLoopback() ? "sandbox" : "sandbox,localhost,127.0.0.1,::1");
        return Placeholders.fill(VARIABLES, values)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
    }

    private static boolean hasFont() {
        try (Stream<Path> fonts = Files.walk(Path.of("/usr/share/fonts"))) {
            return fonts.anyMatch(font -> font.endsWith("DejaVuSans.ttf"));
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }
}
