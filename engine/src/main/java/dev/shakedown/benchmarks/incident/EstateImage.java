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

    private static final Pattern SHIPPED_BASE = Pattern.compile("localhost/shakedown-oncall:\\d+");

    private final ContainerHost host;
    private final ContainerRuntime runtime;
    private final Optional<String> shippedBase;
    private volatile boolean baseFound;

    private EstateImage(ContainerHost host, ContainerRuntime runtime, Optional<String> shippedBase) {
        this.host = host;
        this.runtime = runtime;
        this.shippedBase = shippedBase;
    }

    static EstateImage of(FileTree context, ContainerHost host, Consumer<String> problems) {
        ContainerRuntime runtime = host.runtime(new ContainerRequest(
                null, context, CAPS, false, "0:0", "/root", Map.of(), null, ContainerRequest.BUILD_LIMIT, false));
        if (ContainerRequest.isDescribedBy(context)) {
            runtime.problems().forEach(problems);
        } else {
            problems.accept("has neither a Dockerfile nor a compose.yaml");
        }
        return new EstateImage(
                host,
                runtime,
                context.get("Dockerfile")
                        .flatMap(file ->
                                SHIPPED_BASE.matcher(file.text()).results().findFirst())
                        .map(MatchResult::group));
    }

    ContainerRuntime runtime() {
        return runtime;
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
