package dev.shakedown.ui.cli;

import dev.shakedown.spi.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "image",
        description = "Build the image that Incus tasks run on, or import one, and put it on every Incus host.")
final class ImageCommand implements CommandAction {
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

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (files.isEmpty() && alias != null) {
            throw new UserError("--alias names an image that is imported; give its file too");
        }
        if (!files.isEmpty() && (rebuild || !mirrors.isEmpty())) {
            throw new UserError("--rebuild and --mirror are for building, and do not go with a file to import");
        }
        if (files.isEmpty()) {
            wiring.incus().buildImage(rebuild, mirrors, wiring.messages()::say, wiring.out()::println);
        } else {
            wiring.incus()
                    .importImage(
                            files.stream()
                                    .map(wiring.host().workingFolder()::resolve)
                                    .toList(),
                            alias,
                            wiring.out()::println);
        }
        return ExitCode.OK;
    }
}
