package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.oci.SubmissionFailure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a project as Compose normalises it, or a Dockerfile alone, into one that the container runtime reads. */
final class RunnableProject {
    /** Keys that only tune or describe a service. The caps are not the contestant's to choose. */
    private static final Pattern TUNING = Pattern.compile(
            "x-.*|annotations|attach|develop|ulimits|sysctls|oom_.*|cpu_.*|cpuset|mem_reservation|mem_swappiness|memswap_limit");

    /** Those that a container has unless they are dropped. */
    private static final List<String> USUAL_CAPABILITIES = List.of(
            "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE NET_RAW SETFCAP SETGID SETPCAP SETUID SYS_CHROOT"
                    .split(" ", -1));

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
            service.remove(service.propertyNames().stream()
                    .filter(TUNING.asMatchPredicate())
                    .toList());
            drop(service.path("deploy"), "restart_policy", "placement");
            keepUsualCapabilities(service);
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

    /** To drop all capabilities and add some usual ones back asks for no privilege. */
    private static void keepUsualCapabilities(ObjectNode service) {
        List<String> added = capabilities(service.path("cap_add"));
        if (!added.isEmpty() && USUAL_CAPABILITIES.containsAll(added)) {
            List<String> dropped = capabilities(service.path("cap_drop"));
            service.remove("cap_add");
            (dropped.contains("ALL") ? USUAL_CAPABILITIES : dropped)
                    .stream().filter(name -> !added.contains(name)).forEach(service.putArray("cap_drop")::add);
        }
    }

    private static List<String> capabilities(JsonNode list) {
        return list.valueStream()
                .map(name -> name.asString("").toUpperCase(Locale.ROOT).replaceFirst("^CAP_", ""))
                .toList();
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
