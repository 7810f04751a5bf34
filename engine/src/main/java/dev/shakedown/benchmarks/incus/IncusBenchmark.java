package dev.shakedown.benchmarks.incus;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.incus.ImageBuilder;
import dev.shakedown.runtime.incus.ImageFiles;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusApi;
import dev.shakedown.runtime.incus.IncusHosts;
import dev.shakedown.runtime.incus.IncusProject;
import dev.shakedown.runtime.incus.IncusRefusal;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The Incus and LXD hosts that one command may use. It is thread-safe. */
public final class IncusBenchmark {
    private final HostMachine host;
    private final IncusHosts hosts;
    private final ImageFingerprints images = new ImageFingerprints();

    /**
     * One host's health.
     *
     * @param usable whether trials can run there now
     */
    public record Health(boolean usable, String text) {}

    /** @param section the configuration's {@code incus}, where its problems are reported */
    public IncusBenchmark(InputNode section, HostMachine host, Supplier<Vertx> vertx) {
        this.host = host;
        hosts = new IncusHosts(section, host, Path.of("/"), vertx);
    }

    public Environment environment(InputNode options) {
        return new IncusEnvironment(IncusOptions.read(options), hosts, images);
    }

    public Map<String, ResourceReaper> reapers() {
        return Map.of(ProjectLease.LEASE_KIND, this::reap);
    }

    /** Builds the default image unless it is cached, and puts it on every host. */
    public void buildImage(boolean again, List<String> mirrors, Consumer<String> progress, Consumer<String> results)
            throws InterruptedException {
        hosts.require();
        try {
            importImage(new ImageBuilder(host).build(again, mirrors, progress), null, results);
        } catch (IOException e) {
            throw new UserError("the image could not be built: " + e, e);
        }
    }

    /**
     * Puts an image on every host.
     *
     * @param files one archive, or the metadata and the root file system
     * @param alias null to make it the default image
     */
    public void importImage(List<Path> files, @Nullable String alias, Consumer<String> results)
            throws InterruptedException {
        String name = requireNonNullElse(alias, ImageFingerprints.DEFAULT);
        for (Path file : files) {
            if (!Files.isRegularFile(file)) {
                throw new UserError("there is no file " + file);
            }
        }
        List<IncusServer> servers = hosts.require();
        try {
            ImageFiles image = ImageFiles.of(files);
            for (IncusServer server : servers) {
                boolean uploaded = image.install(server.api(), name);
                results.accept(server.name() + ": " + name + " is " + image.fingerprint()
                        + (uploaded ? " (imported)" : " (was there)"));
            }
        } catch (IOException | TrialFault | IncusRefusal e) {
            throw new UserError(
                    "the image could not be imported: " + (e instanceof IOException ? e : e.getMessage()), e);
        }
    }

    /** Never empty. */
    public List<Health> examine() throws InterruptedException {
        List<Health> healths = new ArrayList<>();
        for (IncusServer server : hosts.survey().fleet().servers()) {
            String facts = "%s: %s %s, %s at once, %s pool '%s'%s, %s"
                    .formatted(
                            server.name(),
                            server.product(),
                            server.version(),
                            Texts.count(server.settings().capacity(), "trial"),
                            server.storage().driver(),
                            server.storage().pool(),
                            server.storage().limitsDisks() ? "" : " (no disk limits)",
                            server.runsVms() ? "containers and virtual machines" : "containers only");
            try {
                healths.add(new Health(
                        true,
                        facts + ", image "
                                + images.fingerprint(
                                                server, InstanceSpecification.standard("", ImageFingerprints.DEFAULT))
                                        .substring(0, 12)));
            } catch (TrialFault | IncusRefusal e) {
                healths.add(new Health(false, facts + "; " + e.getMessage()));
            }
        }
        hosts.survey().troubles().forEach(trouble -> healths.add(new Health(false, trouble)));
        return healths;
    }

    private void reap(String handle) throws IOException, InterruptedException {
        String[] parts = handle.split("@", 2);
        if (parts.length != 2 || !IncusProject.NAME.matcher(parts[0]).matches()) {
            throw new IOException("it is not the project of a trial");
        }
        IncusApi api = hosts.at(parts[1])
                .orElseThrow(() -> new IOException(
                        "that host is not among those in use; name it under 'incus' in the configuration"));
        new IncusProject(api.in(parts[0])).remove();
    }
}
