package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.oci.SubmissionFailure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a project as Compose normalises it, or a Dockerfile alone, into one that the container runtime reads. */
final class RunnableProject {
    private RunnableProject() {}

    /**
     * @param projects what the validator {@code compose} found, by path
     * @throws SubmissionFailure if a file that the project needs is not there
     */
    static JsonNode of(ProbeSettings settings, JsonNode projects, FileTree files, Map<String, ?> variables) {
        JsonNode found = settings.compose() == null ? alone(settings.dockerfile()) : projects.path(settings.compose());
        if (!(found.deepCopy() instanceof ObjectNode project)) {
            throw new SubmissionFailure("there is no " + settings.compose());
        }
        ObjectNode services = project.withObjectProperty("services");
        if (!settings.services().isEmpty()) {
            services.retain(settings.services());
        }
        JsonNode override = Json.MAPPER.valueToTree(Placeholders.fillValue(settings.override(), variables));
        for (Map.Entry<String, JsonNode> entry : services.properties()) {
            ObjectNode service = (ObjectNode) entry.getValue();
            override.path(entry.getKey()).forEachEntry(service::set);
            service.removeNulls();
            // A name without a value asks for a variable of this machine.
            service.withObjectProperty("environment").removeNulls();
            service.path("volumes").forEach(mount -> drop(mount, "volume", "bind"));
            for (JsonNode use : service.path("secrets")) {
                mountSecret(service, use, project.path("secrets"), files);
            }
            service.remove("secrets");
        }
        project.path("networks").forEach(network -> drop(network, "ipam"));
        project.remove("secrets");
        return project;
    }

    private static JsonNode alone(String dockerfile) {
        Path path = Path.of(".", dockerfile);
        Map<String, String> build =
                Map.of("context", String.valueOf(path.getParent()), "dockerfile", String.valueOf(path.getFileName()));
        return Json.MAPPER.valueToTree(Map.of("services", Map.of(ProbeSettings.APP, Map.of("build", build))));
    }

    private static void mountSecret(ObjectNode service, JsonNode use, JsonNode secrets, FileTree files) {
        String name = use.path("source").asString("");
        String file = secrets.path(name).path("file").asString("");
        if (!file.startsWith("./") || files.get(file.substring(2)).isEmpty()) {
            throw new SubmissionFailure("the secret " + name + " names no file that is there: " + file);
        }
        String target = use.path("target").asString(name);
        service.withArrayProperty("volumes")
                .addObject()
                .put("type", "bind")
                .put("source", file)
                .put("target", target.startsWith("/") ? target : "/run/secrets/" + target);
    }

    private static void drop(JsonNode node, String... keys) {
        if (node instanceof ObjectNode object) {
            object.remove(List.of(keys));
        }
    }
}
