package dev.shakedown.benchmarks.incident;

import dev.shakedown.runtime.oci.ContainerCaps;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.ContainerRequest;
import dev.shakedown.runtime.oci.ContainerRuntime;
import dev.shakedown.spi.FileTree;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The container that an estate runs in. All of its incidents share one. Thread-safe. */
final class EstateImage {
    /** It leaves room within 1 GiB for what the traffic's and the checker's containers use. */
    private static final ContainerCaps CAPS = new ContainerCaps(1, 768, 1024);

    /** The largest of the shipped agents takes up to 650 MB. */
    private static final ContainerCaps CAPS_WITH_AGENT =
            new ContainerCaps(CAPS.cpus(), CAPS.memoryMebibytes() + 1024, CAPS.processes() + 256);

    private static final Pattern SHIPPED_BASE = Pattern.compile("localhost/shakedown-oncall:\\d+");

    private final ContainerHost host;
    private final ContainerRuntime runtime;
    private final ContainerRuntime runtimeWithAgent;
    private final Optional<String> shippedBase;
    private volatile boolean baseFound;

    private EstateImage(ContainerHost host, FileTree context, Optional<String> shippedBase) {
        this.host = host;
        this.runtime = runtime(host, context, CAPS);
        this.runtimeWithAgent = runtime(host, context, CAPS_WITH_AGENT);
        this.shippedBase = shippedBase;
    }

    static EstateImage of(FileTree context, ContainerHost host, Consumer<String> problems) {
        EstateImage image = new EstateImage(
                host,
                context,
                context.get("Dockerfile")
                        .flatMap(file ->
                                SHIPPED_BASE.matcher(file.text()).results().findFirst())
                        .map(MatchResult::group));
        if (ContainerRequest.isDescribedBy(context)) {
            image.runtime.problems().forEach(problems);
        } else {
            problems.accept("has neither a Dockerfile nor a compose.yaml");
        }
        return image;
    }

    private static ContainerRuntime runtime(ContainerHost host, FileTree context, ContainerCaps caps) {
        return host.runtime(new ContainerRequest(
                null, context, caps, false, "0:0", "/root", Map.of(), null, ContainerRequest.BUILD_LIMIT, false));
    }

    /** @param withAgent whether an agent's program runs in it, which must not take the estate's memory */
    ContainerRuntime runtime(boolean withAgent) {
        return withAgent ? runtimeWithAgent : runtime;
    }

    Optional<String> skipReason() {
        return runtime.skipReason().or(() -> {
            baseFound = baseFound || shippedBase.map(host::hasImage).orElse(true);
            return shippedBase
                    .filter(name -> !baseFound)
                    .map(name -> "it needs the image " + name + ". To make it, run: scripts/setup --oncall");
        });
    }
}
