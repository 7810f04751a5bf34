package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Builds a contestant's images for one trial, with caps and no network, and removes them. */
final class SubmittedImages {
    private static final String DOCKERFILE = ".shakedown-dockerfile";
    private static final Duration BUILD_LIMIT = Duration.ofMinutes(10);
    private static final int TRIES = 4;

    /** Podman looks through all images, and stumbles if another trial is removing one. */
    private static final Pattern RACE = Pattern.compile("(layer|image) not known");

    private final ContainerHost.Connection connection;
    private final BaseImages bases;
    private final String group;
    private final boolean keepsLayers;
    private int built;

    /** @param keepsLayers whether a later build may reuse an earlier one's steps, which makes each slower */
    SubmittedImages(ContainerHost.Connection connection, BaseImages bases, String group, boolean keepsLayers) {
        this.connection = connection;
        this.bases = bases;
        this.group = group;
        this.keepsLayers = keepsLayers;
    }

    /** @throws SubmissionFailure if it is refused or does not build */
    ContainerImage obtain(ImageSource source) throws InterruptedException {
        if (!(source instanceof ImageSource.Built image)) {
            return bases.get(source.name());
        }
        ContainerEngine engine = connection.engine();
        Map<String, String> rewritten = new SubmittedDockerfile(
                        bases, GroupResources.LABEL + "=" + group, engine.isPodman())
                .rewrite(
                        image.context().get(image.dockerfile()).orElseThrow().text(),
                        image.arguments(),
                        image.target(),
                        DOCKERFILE);
        // What the contestant's list leaves out is gone already, and it must not hide the new files.
        FileTree context = image.context()
                .with(FileTree.ofText(Map.of(".dockerignore", "", ".containerignore", "")))
                .with(FileTree.ofText(rewritten));
        String name = "localhost/" + group + ":" + ++built;
        for (int tries = 1; ; tries++) {
            try {
                connection
                        .images()
                        .build(
                                new ImageSource.Built(name, context, DOCKERFILE, image.arguments(), ""),
                                parameters(),
                                BUILD_LIMIT);
                return ContainerImage.of(engine.api().get(connection.images().inspectionUri(name)));
            } catch (TrialFault fault) {
                String reason = fault.failure().reason();
                if (fault.failure().cause() != FailureCause.BROKEN_FIXTURE) {
                    throw fault;
                }
                if (tries == TRIES || !RACE.matcher(reason).find()) {
                    throw new SubmissionFailure(reason.replace(group, "trial"));
                }
            }
        }
    }

    private Map<String, String> parameters() {
        ContainerEngine engine = connection.engine();
        Map<String, String> parameters = new HashMap<>(
                engine.isPodman()
                        ? Map.of("httpproxy", "false", "layers", String.valueOf(keepsLayers))
                        : Map.of("networkmode", "none"));
        if (engine.enforcesCaps()) {
            String memory = String.valueOf((long) ContainerCaps.DEFAULT.memoryMebibytes() << 20);
            parameters.putAll(Map.of("memory", memory, "memswap", memory));
        }
        if (engine.capsProcessors()) {
            parameters.putAll(Map.of("cpuperiod", "100000", "cpuquota", "100000"));
        }
        return parameters;
    }

    void remove() throws InterruptedException {
        DockerApi api = connection.engine().api();
        for (int number = built; number > 0; number--) {
            api.delete("/images/localhost/" + group + ":" + number + "?force=1");
        }
        // Otherwise podman has kept no stage and no step.
        if (built > 0 && (keepsLayers || !connection.engine().isPodman())) {
            reap(api, group);
        }
    }

    /** Removes each image of a group. One that others build on goes after them. */
    static void reap(DockerApi api, String group) throws InterruptedException {
        String filter = DockerApi.escape(Json.write(Map.of("label", List.of(GroupResources.LABEL + "=" + group))));
        for (int tries = 1; ; tries++) {
            try {
                for (JsonNode image : api.get("/images/json?all=1&filters=" + filter)
                        .valueStream()
                        .sorted(Comparator.comparingLong(
                                each -> -each.path("Created").asLong(0)))
                        .toList()) {
                    api.delete("/images/" + image.path("Id").asString("") + "?force=1");
                }
                return;
            } catch (DockerRefusal refusal) {
                if (tries == TRIES) {
                    throw refusal;
                }
            }
        }
    }
}
