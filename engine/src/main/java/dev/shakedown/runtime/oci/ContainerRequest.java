package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FileTree;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The containers that each trial of a task gets. All but the files and the network describe the guest, which is the
 * service {@code main} of a Compose file. What that file says of it wins.
 *
 * @param image wins over a Dockerfile
 * @param files the task's {@code environment/}: a Dockerfile with its context, a Compose file, both or neither
 * @param user null for the image's
 * @param folder null for the image's
 * @param variables their values may use {@code ${NAME}}, as {@link HostVariables} reads it
 * @param buildLimit for each build or pull
 * @param keepsEntrypoint whether the image's entry point runs, with a command that waits for ever as its arguments
 */
public record ContainerRequest(
        @Nullable String image,
        FileTree files,
        ContainerCaps caps,
        boolean network,
        @Nullable String user,
        @Nullable String folder,
        Map<String, String> variables,
        @Nullable HealthCheck healthCheck,
        Duration buildLimit,
        boolean keepsEntrypoint) {
    public static final Duration BUILD_LIMIT = Duration.ofMinutes(10);

    /** Whether the files say what to run, with a Dockerfile or a Compose file. */
    public static boolean isDescribedBy(FileTree files) {
        return files.get("Dockerfile").isPresent()
                || ComposeReader.fileIn(files).isPresent();
    }

    /** With every default. */
    public static ContainerRequest of(@Nullable String image, FileTree files) {
        return new ContainerRequest(
                image, files, ContainerCaps.DEFAULT, false, null, null, Map.of(), null, BUILD_LIMIT, false);
    }
}
