package dev.shakedown.benchmarks.incus;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.runtime.incus.ImageBuilder;
import dev.shakedown.runtime.incus.ImageFiles;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusHosts;
import dev.shakedown.runtime.incus.IncusRefusal;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "image",
        description = "Build the image that Incus tasks run on, or import one, and put it on every Incus host.",
        footer = {"%nExamples:", "  shakedown image", "  shakedown image --rebuild"})
final class ImageCommand implements PluginCommand {
    @Parameters(
            arity = "0..2",
            paramLabel = "FILE",
            description = "An image to import: one archive, or its metadata and its root file system.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--alias",
            paramLabel = "NAME",
            description = "What tasks call the imported image (default: it is the default image).")
    private @Nullable String alias;

    @Option(names = "--rebuild", description = "Build again, with today's packages, though a build is cached.")
    private boolean rebuild;

    @Option(names = "--mirror", paramLabel = "URL", description = "A Debian mirror to build from.")
    private List<String> mirrors = new ArrayList<>();

    private final HostMachine host;
    private final IncusHosts hosts;

    ImageCommand(HostMachine host, IncusHosts hosts) {
        this.host = host;
        this.hosts = hosts;
    }

    @Override
    public void run(Consumer<String> results, Consumer<String> progress) throws InterruptedException {
        if (files.isEmpty() && alias != null) {
            throw new UserError("--alias names an image that is imported; give its file too");
        }
        if (!files.isEmpty() && (rebuild || !mirrors.isEmpty())) {
            throw new UserError("--rebuild and --mirror are for building, and do not go with a file to import");
        }
        install(
                files.isEmpty()
                        ? build(progress)
                        : files.stream().map(host.workingFolder()::resolve).toList(),
                results);
    }

    /** The default image, from the cache if it is there. */
    private List<Path> build(Consumer<String> progress) throws InterruptedException {
        hosts.require();
        try {
            return new ImageBuilder(host).build(rebuild, mirrors, progress);
        } catch (IOException e) {
            throw new UserError("the image could not be built: " + e, e);
        }
    }

    /** Puts the image on every host. */
    private void install(List<Path> archives, Consumer<String> results) throws InterruptedException {
        String name = requireNonNullElse(alias, ImageFingerprints.DEFAULT);
        for (Path file : archives) {
            if (!Files.isRegularFile(file)) {
                throw new UserError("there is no file " + file);
            }
        }
        List<IncusServer> servers = hosts.require();
        try {
            ImageFiles image = ImageFiles.of(archives);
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
}
