package dev.shakedown.benchmarks.terraform;

import dev.shakedown.engine.check.CheckKind;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import java.util.List;
import java.util.Map;

/** Tasks whose answer is Terraform code, which is applied in the sandbox. */
public final class TerraformPlugin implements Plugin {
    private final TerraformTool terraform;
    private final CheckKind rego;

    public TerraformPlugin(PluginContext context) {
        terraform = new TerraformTool(context.host(), context.sandbox());
        rego = RegoCheck.kind(context.host(), context.sandbox());
    }

    /** For the benchmarks that build on this one. */
    public TerraformTool tool() {
        return terraform;
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "terraform", new EnvironmentKind(terraform::environment, Map.of("terraform", TerraformSolver::read)));
    }

    @Override
    public List<CheckKind> checks() {
        return List.of(rego);
    }

    @Override
    public List<DoctorFinding> examine() {
        return List.of(terraform
                .tool()
                .map(tool ->
                        DoctorFinding.ok("Terraform", tool.product() + " " + tool.version() + " at " + tool.path()))
                .orElseGet(() ->
                        DoctorFinding.missing("Terraform", terraform.problem().orElse("It does not run."))));
    }

    @Override
    public List<String> templates() {
        return List.of("terraform");
    }
}
