package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FileTree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        boolean keepsEntrypoint,
        Compose compose) {
    public static final Duration BUILD_LIMIT = Duration.ofMinutes(10);

    /**
     * @param names those that a Compose file may have, best first
     * @param values for its {@code ${NAME}}s, which the guest does not get as variables
     */
    public record Compose(List<String> names, Map<String, String> values) {
        public static final Compose USUAL = new Compose(
                List.of("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"), Map.of());

        Optional<String> fileIn(FileTree files) {
            return names.stream().filter(name -> files.get(name).isPresent()).findFirst();
        }
    }

    /** With Compose as Docker has it. */
    public ContainerRequest(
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
        this(
                image,
                files,
                caps,
                network,
                user,
                folder,
                variables,
                healthCheck,
                buildLimit,
                keepsEntrypoint,
                Compose.USUAL);
    }

    /** Whether the files say what to run, with a Dockerfile or a Compose file. */
    public static boolean isDescribedBy(FileTree files) {
        return files.get("Dockerfile").isPresent()
                || Compose.USUAL.fileIn(files).isPresent();
    }

    /** With every default. */
    public static ContainerRequest of(@Nullable String image, FileTree files) {
        return new ContainerRequest(
                image, files, ContainerCaps.DEFAULT, false, null, null, Map.of(), null, BUILD_LIMIT, false);
    }
}
