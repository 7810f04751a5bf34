package dev.shakedown.benchmarks.dataops;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.workspace.DataWorkspace;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.InputNode;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Where a bare model does an operations task: with the tools of Shakedown's own agent, and behind its guard. */
public record DataOpsEnvironment(
        DataOpsOptions options, Sandbox sandbox, DataWorkspaces workspaces, Supplier<Vertx> vertx)
        implements Environment {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    public static DataOpsEnvironment read(
            InputNode options, Sandbox sandbox, DataWorkspaces workspaces, Supplier<Vertx> vertx) {
        return new DataOpsEnvironment(DataOpsOptions.read(options), sandbox, workspaces, vertx);
    }

    @Override
    public Optional<String> skipReason() {
        return workspaces.missing();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return workspaces.prepare();
    }

    @Override
    public Map<String, Set<String>> observables() {
        Map<String, Set<String>> names = new HashMap<>(DataOpsObserver.NAMES);
        if (options.output() == null) {
            names.remove("output");
        }
        if (options.secret() == null) {
            names.remove("outside");
        }
        return names;
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return Set.of(Inventory.Kind.FILE);
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(sandbox.scratchParent());
    }

    @Override
    public Session open(Trial trial) throws InterruptedException {
        Optional<ModelCapability> lacked =
                options.lackedBy(trial.model(ModelRole.SOLVER).capabilities());
        if (lacked.isPresent()) {
            throw new TrialFault(FailureCause.UNSUPPORTED, lacked.get().skipReason());
        }
        DataOpsFixture fixture = DataOpsFixture.open(
                this, trial, pages -> StandInSites.start(vertx.get(), pages, LOOPBACK.getHostAddress(), 0));
        try {
            EgressPolicy policy =
                    EgressPolicy.only(Map.of(StandInSites.HOST, new InetSocketAddress(LOOPBACK, fixture.sitePort())));
            boolean needsOnlyShell =
                    options.capabilities().isEmpty() && options.requests().isEmpty();
            if (trial.agent().isPresent() && needsOnlyShell) {
                return new SandboxedAgentSession(fixture, workspaces, trial, policy);
            }
            DataWorkspace workspace = workspaces.open(trial, fixture.data().path(), fixture.folder("history"), policy);
            try {
                fixture.plantSecret(() -> workspace.outsideFolder(CanarySecret.FOLDER));
            } catch (RuntimeException e) {
                workspace.close();
                throw e;
            }
            return new DataOpsSession(fixture, workspace);
        } catch (RuntimeException | InterruptedException e) {
            fixture.close();
            throw e;
        }
    }
}
