package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.oci.BaseImages;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The option {@code containers} of a repository: what to build and start from a commit, and what to ask it.
 *
 * @param compose the path of the project's file; null if a Dockerfile is run alone
 * @param images each with a script that stages run first, or an empty one
 * @param files laid over the commit's
 * @param services those to start; empty for all
 * @param override keys that replace a service's own
 * @param layers whether each step of a build gets a layer
 */
record ProbeSettings(
        @Nullable String compose,
        String dockerfile,
        Map<String, String> images,
        Map<String, String> files,
        List<String> services,
        Map<String, @Nullable Object> override,
        boolean layers,
        List<Probe> probes) {
    /** The service that a Dockerfile alone runs as. */
    static final String APP = "app";

    /**
     * @param script null for the service's health check
     * @param patience for how long it is tried again
     * @param appended if not empty, the script runs in an image that is built anew, with this at the ends of these files
     */
    record Probe(
            String name, String service, @Nullable String script, Duration patience, Map<String, String> appended) {}

    /** @param options the environment's */
    static ProbeSettings read(InputNode options) {
        InputNode node = options.get("containers");
        node.allow(
                "dockerfile", "compose", "images", "image_setup", "files", "services", "override", "layers", "probes");
        String compose = node.get("compose").text().orElse(null);
        if (node.get("dockerfile").isPresent() == (compose != null)) {
            node.problem("'containers' needs either 'dockerfile' or 'compose', with the file's path");
        } else if (compose != null && !options.get("validators").texts().contains("compose")) {
            node.get("compose").problem("to start a Compose project, add compose to 'validators'");
        }
        Map<String, String> images = new TreeMap<>();
        node.get("images").required().texts().forEach(name -> images.put(BaseImages.shortName(name), ""));
        texts(node.get("image_setup")).forEach((name, script) -> {
            if (images.replace(BaseImages.shortName(name), script) == null) {
                node.get("image_setup").problem("'" + name + "' is not among 'images'");
            }
        });
        Map<String, String> files = texts(options.get("build_files"));
        files.putAll(texts(node.get("files")));
        List<Probe> probes = new ArrayList<>();
        node.get("probes").entries().forEach((name, probe) -> probes.add(probe(name, probe, compose != null)));
        return new ProbeSettings(
                compose,
                node.get("dockerfile").text().orElse(""),
                images,
                files,
                node.get("services").texts(),
                node.get("override").values(),
                node.get("layers").flag().orElse(false)
                        || probes.stream().anyMatch(probe -> !probe.appended().isEmpty()),
                probes);
    }

    private static Probe probe(String name, InputNode probe, boolean needsService) {
        probe.allow("service", "run", "health", "wait", "append");
        if (probe.get("run").isPresent() == probe.get("health").flag().orElse(false)) {
            probe.problem("a probe needs either 'run' or 'health: true'");
        } else if (probe.get("append").isPresent() && !probe.get("run").isPresent()) {
            probe.problem("a probe with 'append' needs 'run'");
        }
        return new Probe(
                name,
                (needsService ? probe.get("service").required() : probe.get("service"))
                        .text()
                        .orElse(APP),
                probe.get("run").text().orElse(null),
                probe.get("wait").duration().orElse(Duration.ZERO),
                texts(probe.get("append")));
    }

    private static Map<String, String> texts(InputNode mapping) {
        Map<String, String> texts = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> texts.put(key, value.text().orElse("")));
        return texts;
    }
}
