package dev.shakedown.app.doctor;

import dev.shakedown.app.doctor.DoctorFinding.State;
import dev.shakedown.benchmarks.repo.RepositoryBenchmark;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.benchmarks.xo.XoBenchmark;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries each dependency as a sweep would. It installs nothing, and neither creates nor migrates a database. */
public final class Doctor {
    private final HostMachine host;

    public Doctor(HostMachine host) {
        this.host = host;
    }

    public List<DoctorFinding> examine() throws InterruptedException {
        Sandbox sandbox = new Sandbox(host, false);
        return List.of(java(), home(), postgres(), sandbox(sandbox), socat(), terraform(sandbox));
    }

    /** The configured target, and the provider as far as can be told without asking a registry. */
    public DoctorFinding examine(XoBenchmark xo) throws InterruptedException {
        String target;
        try {
            target = xo.examine();
        } catch (UserError e) {
            return new DoctorFinding(
                    "XO",
                    State.MISSING,
                    String.valueOf(e.getMessage()),
                    "Correct xo.server in the configuration, or set xo.target to simulator.");
        }
        String detail = target + "; provider " + xo.provider().source() + " "
                + xo.provider().version();
        boolean local = new TerraformTool(host, new Sandbox(host, false))
                .tool()
                .filter(tool -> xo.hasLocalProvider(tool.registry()))
                .isPresent();
        return local
                ? DoctorFinding.ok("XO", detail)
                : new DoctorFinding(
                        "XO",
                        State.WARNING,
                        detail + " is not in ~/.terraform.d/plugins.",
                        "The first xo sweep gets it from your registry or mirror. With neither, put it in that folder; see docs/xo.md.");
    }

    /** Only the agent and the suite that grades agents need the toolbox. */
    public DoctorFinding examine(DataWorkspaces workspaces) throws InterruptedException {
        String problem;
        try {
            Optional<String> missing = workspaces.missing();
            if (missing.isEmpty()) {
                return DoctorFinding.ok(
                        "Toolbox",
                        workspaces.prepare().entrySet().stream()
                                .map(version -> version.getKey() + " " + version.getValue())
                                .collect(Collectors.joining(", ")));
            }
            problem = missing.get();
        } catch (UserError | TrialFault e) {
            problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        }
        return new DoctorFinding("Toolbox", State.WARNING, problem, "");
    }

    /** Only tasks on a repository need these. */
    public DoctorFinding examine(RepositoryBenchmark repo) throws InterruptedException {
        RepositoryBenchmark.Health health = repo.examine();
        return health.problems().isEmpty()
                ? DoctorFinding.ok(
                        "Linters",
                        health.versions().entrySet().stream()
                                .map(version -> version.getKey() + " " + version.getValue())
                                .collect(Collectors.joining(", ")))
                : new DoctorFinding("Linters", State.WARNING, String.join(" ", health.problems()), "");
    }

    /** An older JVM could not have loaded this class. */
    private static DoctorFinding java() {
        return DoctorFinding.ok("Java", System.getProperty("java.version") + " in " + System.getProperty("java.home"));
    }

    private DoctorFinding home() {
        Path home = host.home();
        Path existing = Stream.iterate(home, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(home);
        if (Files.isDirectory(existing) && Files.isWritable(existing) && Files.isExecutable(existing)) {
            return DoctorFinding.ok("Home", home.toString());
        }
        return new DoctorFinding(
                "Home",
                State.MISSING,
                existing + " is not a folder that you can write to.",
                "Set SHAKEDOWN_HOME to one that is.");
    }

    private DoctorFinding postgres() throws InterruptedException {
        Secrets secrets = new Secrets();
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
        try {
            return DoctorFinding.ok("Postgres", Database.examine(vertx, host, secrets));
        } catch (UserError e) {
            return DoctorFinding.missing("Postgres", secrets.mask(String.valueOf(e.getMessage())));
        } finally {
            Await.awaitUninterruptibly(vertx.close());
        }
    }

    private DoctorFinding sandbox(Sandbox sandbox) {
        return sandbox.problem()
                .map(problem -> DoctorFinding.missing("Sandbox", problem))
                .orElseGet(() -> DoctorFinding.ok(
                        "Sandbox", host.program("bwrap").orElseThrow().toString()));
    }

    private DoctorFinding socat() {
        return host.program("socat")
                .map(program -> DoctorFinding.ok("socat", program.toString()))
                .orElseGet(() -> new DoctorFinding(
                        "socat",
                        State.WARNING,
                        "Not installed. Tasks that reach a service from inside the sandbox need it.",
                        "Run scripts/setup, or install the package socat."));
    }

    private DoctorFinding terraform(Sandbox sandbox) {
        TerraformTool terraform = new TerraformTool(host, sandbox);
        return terraform
                .tool()
                .map(tool ->
                        DoctorFinding.ok("Terraform", tool.product() + " " + tool.version() + " at " + tool.path()))
                .orElseGet(() ->
                        DoctorFinding.missing("Terraform", terraform.problem().orElse("It does not run.")));
    }
}
