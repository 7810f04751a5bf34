package dev.shakedown.benchmarks.container;

import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.oci.ContainerCaps;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.ContainerRequest;
import dev.shakedown.runtime.oci.ContainerRuntime;
import dev.shakedown.runtime.oci.ContainerSizes;
import dev.shakedown.runtime.session.GuestEnvironment;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The environment {@code container}. */
record ContainerEnvironment(GuestOptions options, ContainerRuntime runtime, boolean network)
        implements GuestEnvironment {
    private static final Pattern OWN_ENTRYPOINT = Pattern.compile("(?im)^[ \\t]*ENTRYPOINT\\s");

    static ContainerEnvironment read(InputNode node, FileTree files, ContainerHost host) {
        GuestOptions options = GuestOptions.read(
                node, "image", "network", "cpus", "memory", "processes", "user", "workdir", "env", "build_timeout");
        // The runtime reports a Dockerfile that is not text.
        Optional<String> dockerfile = files.get("Dockerfile")
                .map(file -> TextFiles.decode("Dockerfile", file.content(), new InputProblems())
                        .orElse(""));
        Optional<String> image = fixed(node.get("image"));
        // A suite's image is for those of its tasks that have no Dockerfile.
        if (dockerfile.isPresent()
                && image.isPresent()
                && node.get("image").file().endsWith("task.yaml")) {
            node.get("image").problem("the image is given both here and in environment/Dockerfile");
        }
        if (!files.isEmpty() && !ContainerRequest.isDescribedBy(files)) {
            node.problem("environment/ has neither a Dockerfile nor a compose.yaml, so its files would not be used");
        }
        Optional<String> folder = fixed(node.get("workdir"));
        if (folder.filter(path -> !path.startsWith("/")).isPresent()) {
            node.get("workdir").problem("'workdir' must be an absolute path");
        }
        Map<String, String> variables = new HashMap<>();
        node.get("env").entries().forEach((name, value) -> {
            if (!name.matches("[A-Za-z_][\\w.-]*")) {
                value.problem("'" + Texts.abridge(name, 60) + "' cannot be the name of a variable");
            }
            variables.put(name, fixed(value.required()).orElse(""));
        });
        ContainerCaps usual = ContainerCaps.DEFAULT;
        ContainerRequest request = new ContainerRequest(
                dockerfile.isPresent() ? null : image.orElse(null),
                files,
                new ContainerCaps(
                        ContainerSizes.cpus(node.get("cpus")).orElse(usual.cpus()),
                        ContainerSizes.mebibytes(node.get("memory")).orElse(usual.memoryMebibytes()),
                        node.get("processes").integer(16, 65_536).orElse(usual.processes())),
                node.get("network").flag().orElse(false),
                fixed(node.get("user")).orElse(null),
                folder.orElse(null),
                variables,
                null,
                node.get("build_timeout").duration().orElse(ContainerRequest.BUILD_LIMIT),
                dockerfile.filter(OWN_ENTRYPOINT.asPredicate()).isPresent());
        ContainerRuntime runtime = host.runtime(request);
        runtime.problems().forEach(node::problem);
        return new ContainerEnvironment(options, runtime, request.network());
    }

    /** A text that is the same for every trial. */
    private static Optional<String> fixed(InputNode node) {
        Optional<String> text = node.text();
        if (text.filter(Placeholders.PATTERN.asPredicate()).isPresent()) {
            node.problem("a placeholder is not filled in here; use it in 'setup' or in files/");
        }
        return text;
    }

    @Override
    public String description() {
        List<String> others = runtime.otherServices();
        return "It runs in a Linux container, "
                + (network ? "which can reach the internet." : "without internet access.")
                + (others.isEmpty() ? "" : " Further containers run beside it: " + String.join(", ", others) + ".");
    }

    @Override
    public Guest start(Trial trial) throws InterruptedException {
        return runtime.start(trial);
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return runtime.prepare();
    }

    @Override
    public Optional<String> skipReason() {
        return runtime.skipReason();
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return runtime.claims();
    }
}
