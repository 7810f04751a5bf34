package dev.shakedown.benchmarks.aws;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.benchmarks.terraform.TerraformProvider;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.benchmarks.terraform.ToolWrapper;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One task's AWS, as the Terraform environment sees it. */
record AwsPlatform(AwsTools tools, TerraformTool terraform, Sandbox sandbox, ResourcePool memory, AwsOptions options)
        implements TerraformPlatform {
    static final long TRIAL_MEBIBYTES = 1024;

    AwsSandbox place() throws InterruptedException {
        return new AwsSandbox(
                sandbox,
                options.shell(),
                terraform.toolsFor(this),
                terraform.tool().orElseThrow().command());
    }

    @Override
    public Link connect(Trial trial, ScratchFolder scratch) throws InterruptedException {
        scratch.nameLoopback(AwsTools.HOST_NAME);
        return new AwsLink(EmulatedAccount.open(trial, place(), options.setup()), options.afterStart());
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        sandbox.requireGuests();
        return tools.versions();
    }

    @Override
    public Optional<String> skipReason() {
        return tools.obstacle();
    }

    /** On a machine with less, one trial runs at a time. */
    @Override
    public List<ResourcePool.Claim> claims() {
        return List.of(new ResourcePool.Claim(
                memory, Math.min(TRIAL_MEBIBYTES, memory.load().size())));
    }

    @Override
    public Duration timeout() {
        return AwsOptions.TIMEOUT;
    }

    @Override
    public List<TerraformProvider> providers() {
        return AwsTools.OTHER_PROVIDERS;
    }

    @Override
    public Optional<ToolWrapper> wrapper() {
        return Optional.of(tools.wrapper());
    }

    @Override
    public boolean appliesScenarios() {
        return false;
    }

    @Override
    public boolean offersHidden() {
        return true;
    }

    @Override
    public List<String> optionKeys() {
        return AwsOptions.KEYS;
    }

    @Override
    public Map<String, Set<String>> observables() {
        return EmulatedAccount.OBSERVABLES;
    }
}
