package dev.shakedown.benchmarks.aws;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An emulated AWS account, in which either the engine applies a reply's code or the tool loop has a shell.
 *
 * @param replies the environment for the former
 */
record AwsEnvironment(AwsPlatform platform, Environment replies) implements Environment {
    private static final String APPLY =
            "$TERRAFORM init >/dev/null; $TERRAFORM apply -auto-approve -no-color >/dev/null";

    @Override
    public Session open(Trial trial) throws InterruptedException {
        if (trial.task().needs() != null) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE, "an AWS task cannot have 'needs'; give it files and 'start: applied'");
        }
        if (!(trial.task().solver() instanceof ToolLoopSolver)) {
            return replies.open(trial);
        }
        AwsOptions options = platform.options();
        EmulatedAccount account = EmulatedAccount.open(
                trial, platform.place(), options.setup(), options.startsApplied() ? APPLY : "", options.afterStart());
        try {
            account.begin();
            return account;
        } catch (RuntimeException | InterruptedException e) {
            account.close();
            throw e;
        }
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return replies.prepare();
    }

    @Override
    public Optional<String> skipReason() {
        return replies.skipReason();
    }

    @Override
    public Optional<Path> workFolder() {
        return replies.workFolder();
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return replies.claims();
    }

    @Override
    public Map<String, Set<String>> observables() {
        return replies.observables();
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return replies.inventoried();
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public boolean offersHidden() {
        return true;
    }
}
