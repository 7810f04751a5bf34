package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.benchmarks.terraform.TerraformProvider;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One task's Xen Orchestra, as the Terraform environment sees it. */
record XoPlatform(TerraformProvider provider, XoTarget target, XoOptions options, CloudInitReader cloudInit)
        implements TerraformPlatform {
    @Override
    public Link connect(Trial trial, ScratchFolder scratch) throws InterruptedException {
        PortBridge bridge = scratch.bridge(XoNames.PORT);
        XoLink link = new XoLink(target, target.open(trial, options), options, trial, bridge, vm -> {
            if (options.cloudInit()) {
                vm.set("cloud_init", cloudInit.read(scratch, vm));
            }
        });
        try {
            link.open();
            return link;
        } catch (RuntimeException | InterruptedException e) {
            link.close();
            throw e;
        }
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        target.examine();
        return Map.of(XoBenchmark.TOOL, target.label());
    }

    @Override
    public Optional<String> skipReason() {
        return target.skipReason(options).or(() -> options.cloudInit() ? cloudInit.skipReason() : Optional.empty());
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return target.claims(options);
    }

    /** The provider sleeps 25 s in each update, ten at a time. Real VMs must also be cloned, booted and shut down. */
    @Override
    public Duration timeout() {
        return Duration.ofMinutes(target.isSimulated() ? 3 : 15);
    }

    @Override
    public List<TerraformProvider> providers() {
        return List.of(provider);
    }

    @Override
    public List<String> optionKeys() {
        return XoOptions.KEYS;
    }

    @Override
    public Map<String, Set<String>> observables() {
        return Map.of(
                "vms", Set.of(),
                "orphans", Set.of(),
                "hosts", Set.of(),
                "networks", Set.of(),
                "before", Set.of("vms", "hosts", "networks"),
                "requested", Set.of("memory_gib", "calls"),
                "after_drift", Set.of(),
                "capacity_gib", Set.of(),
                "simulated", Set.of());
    }
}
