package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.terraform.TerraformProvider;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code xo} section of the configuration, and the environments that follow from it. */
public final class XoBenchmark {
    /** Among a sweep's tools, it is {@code simulated} or {@code real}. */
    static final String TOOL = "xo";
    /** The kind of lease that {@code --keep} leaves behind. Only {@code clean} should reap it. */
    public static final String KEPT = "xo-kept";

    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+");

    private final HostMachine host;
    private final TerraformProvider provider;
    private final @Nullable RealTarget server;
    private final XoTarget target;

    /**
     * Nothing is contacted until a sweep needs it.
     *
     * @param keepsObjects whether trials leave their objects on a real server
     */
    public XoBenchmark(InputNode section, PluginContext context, boolean keepsObjects) {
        section.allow("provider_version", "target", "server");
        String version = section.get("provider_version").text().orElse("0.29.0");
        if (!VERSION.matcher(version).matches()) {
            section.get("provider_version").problem("'" + version + "' is not an exact version, such as 0.29.0");
        }
        boolean real = section.get("target")
                .choice("target", Map.of("simulator", false, "real", true))
                .orElse(false);
        InputNode address = real ? section.get("server").required() : section.get("server");
        this.host = context.host();
        this.provider = new TerraformProvider("xenorchestra", "vatesfr/xenorchestra", version);
        this.server = address.isPresent()
                ? new RealTarget(
                        XoServerSettings.read(address, host, context.secrets()),
                        context.vertx(),
                        keepsObjects,
                        RealTarget.POOL_WAIT)
                : null;
        this.target = real && server != null && !context.simulated() ? server : new SimulatedTarget(context.vertx());
    }

    /** @param options the task's {@code environment} */
    public Environment environment(TerraformTool terraform, InputNode options) {
        return terraform.environment(
                options, new XoPlatform(provider, target, XoOptions.read(options), CloudInitReader.on(host)));
    }

    public boolean isSimulated() {
        return target.isSimulated();
    }

    /** What says, among a sweep's tools, which kind of target it is on. */
    public Map<String, String> targetAsTool() {
        return Map.of(TOOL, target.label());
    }

    /** @throws UserError if a sweep with these tools began on the other kind of target */
    public void requireSameTarget(Map<String, Object> tools) {
        Object began = tools.get(TOOL);
        if (began != null && !began.equals(target.label())) {
            throw new UserError("the sweep began on a " + began + " Xen Orchestra, and xo.target now chooses a "
                    + target.label() + " one; their results cannot be mixed");
        }
    }

    /** They work whichever the target is, as long as {@code server} is configured. */
    public Map<String, ResourceReaper> reapers() {
        ResourceReaper reaper = handle -> {
            if (server == null) {
                throw new IOException("the configuration has no xo.server to sign in to");
            }
            server.reap(handle);
        };
        return Map.of(RealTarget.KIND, reaper, KEPT, reaper);
    }

    public TerraformProvider provider() {
        return provider;
    }

    /** Whether the provider lies in the user's plugin folder for that registry host. No registry is asked. */
    public boolean hasLocalProvider(String registry) {
        return Files.isDirectory(host.userHome()
                .resolve(".terraform.d/plugins")
                .resolve(registry)
                .resolve(provider.source())
                .resolve(provider.version()));
    }

    /**
     * Tries the target, and describes it in a line.
     *
     * @throws UserError if it cannot be used
     */
    public String examine() throws InterruptedException {
        return target.examine();
    }
}
