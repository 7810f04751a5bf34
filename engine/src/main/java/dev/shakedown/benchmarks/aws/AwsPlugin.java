package dev.shakedown.benchmarks.aws;

import dev.shakedown.benchmarks.terraform.TerraformPlugin;
import dev.shakedown.benchmarks.terraform.TerraformSolver;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.HostMemory;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tasks on an emulated AWS account, with the real provider and the real AWS CLI. */
public final class AwsPlugin implements Plugin {
    private final HostMachine host;
    private final Sandbox sandbox;
    private final TerraformTool terraform;
    private final AwsTools tools;
    private final long mostMebibytes;
    private @Nullable ResourcePool memory;

    public AwsPlugin(PluginContext context, TerraformPlugin terraform) {
        this.host = context.host();
        this.sandbox = context.sandbox();
        this.terraform = terraform.tool();
        this.tools = new AwsTools(host, sandbox);
        this.mostMebibytes = AwsPlatform.TRIAL_MEBIBYTES
                * context.configuration()
                        .get("aws")
                        .allow("trials")
                        .get("trials")
                        .integer(1, 100_000)
                        .orElse(100_000);
    }

    @Override
    public List<String> configurationSections() {
        return List.of("aws");
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        Map<String, Function<InputNode, Solver>> solvers = new LinkedHashMap<>();
        solvers.put("terraform", TerraformSolver::read);
        solvers.put("agent", ToolLoopSolver::read);
        return Map.of("aws", new EnvironmentKind(this::environment, solvers));
    }

    @Override
    public List<SuiteFormat> suiteFormats() {
        return List.of(new IacEvalSuite(host, sandbox, this::environment));
    }

    @Override
    public List<DoctorFinding> examine() {
        Optional<String> obstacle = tools.obstacle();
        DoctorFinding account;
        try {
            account = obstacle.map(reason -> DoctorFinding.warning("AWS", "Its tasks are skipped: " + reason + "."))
                    .orElseGet(() -> DoctorFinding.ok("AWS", tools.versions()));
        } catch (UserError e) {
            account = DoctorFinding.warning("AWS", String.valueOf(e.getMessage()));
        }
        return List.of(
                account,
                host.program("opa")
                        .map(program -> DoctorFinding.ok("opa", program.toString()))
                        .orElseGet(() -> DoctorFinding.warning(
                                "opa", "Rego checks and IaC-Eval need it. scripts/setup --aws installs it.")));
    }

    @Override
    public List<ReportPart> reportParts() {
        return List.of(new AwsReportPart());
    }

    @Override
    public List<String> templates() {
        return List.of("aws");
    }

    private Environment environment(InputNode options) {
        AwsPlatform platform = new AwsPlatform(tools, terraform, sandbox, memory(), AwsOptions.read(options));
        return new AwsEnvironment(platform, terraform.environment(options, platform));
    }

    private synchronized ResourcePool memory() {
        if (memory == null) {
            memory = new ResourcePool(
                    "AWS memory (MiB)", Math.clamp(HostMemory.freeMebibytes() / 10 * 9, 1, mostMebibytes));
        }
        return memory;
    }
}
