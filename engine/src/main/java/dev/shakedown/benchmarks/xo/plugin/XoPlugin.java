package dev.shakedown.benchmarks.xo.plugin;

import dev.shakedown.benchmarks.terraform.TerraformPlugin;
import dev.shakedown.benchmarks.terraform.TerraformSolver;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.benchmarks.xo.XoBenchmark;
import dev.shakedown.benchmarks.xo.XoReportPart;
import dev.shakedown.benchmarks.xo.golden.GoldenExport;
import dev.shakedown.benchmarks.xo.screenshot.XoScreenshots;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DatasetExporter;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Terraform tasks on Xen Orchestra, simulated or real. */
public final class XoPlugin implements Plugin {
    private static final String SECTION = "xo";
    private static final String FINDING = "XO";
    private static final TrialFlag KEEP =
            new TrialFlag("--keep", "Leave each trial's VMs on a real Xen Orchestra, until 'shakedown clean'.", false);
    private static final TrialFlag SCREENSHOTS =
            new TrialFlag("--screenshots", "Photograph each trial's Xen Orchestra, with the installed Chromium.", true);

    private final TerraformTool terraform;
    private final boolean keeping;
    private final XoBenchmark xo;
    private final @Nullable XoScreenshots screenshots;

    public XoPlugin(PluginContext context, TerraformPlugin terraform) {
        this.terraform = terraform.tool();
        keeping = context.has(KEEP);
        xo = new XoBenchmark(context.configuration().get(SECTION), context, keeping);
        screenshots = context.has(SCREENSHOTS) ? new XoScreenshots(context.host()) : null;
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "xo",
                new EnvironmentKind(options -> xo.environment(terraform, options), Map.of("terraform", this::solver)));
    }

    private Solver solver(InputNode options) {
        Solver solver = TerraformSolver.read(options);
        return screenshots == null ? solver : screenshots.after(solver);
    }

    @Override
    public Map<String, ResourceReaper> reapers() {
        return xo.reapers();
    }

    @Override
    public Set<String> keptLeases() {
        return Set.of(XoBenchmark.KEPT);
    }

    /** The configured target, and the provider as far as can be told without asking a registry. */
    @Override
    public List<DoctorFinding> examine() throws InterruptedException {
        String detail;
        try {
            detail = xo.examine() + "; provider " + xo.provider().source() + " "
                    + xo.provider().version();
        } catch (UserError e) {
            return List.of(new DoctorFinding(
                    FINDING,
                    DoctorFinding.State.MISSING,
                    String.valueOf(e.getMessage()),
                    "Correct xo.server in the configuration, or set xo.target to simulator."));
        }
        if (terraform
                .tool()
                .filter(tool -> xo.hasLocalProvider(tool.registry()))
                .isPresent()) {
            return List.of(DoctorFinding.ok(FINDING, detail));
        }
        return List.of(
                new DoctorFinding(
                        FINDING,
                        DoctorFinding.State.WARNING,
                        detail + " is not in ~/.terraform.d/plugins.",
                        "The first xo sweep gets it from your registry or mirror. With neither, put it in that folder; see docs/xo.md."));
    }

    @Override
    public Map<String, String> pinnedTools() {
        return xo.targetAsTool();
    }

    @Override
    public void requireSameTools(Map<String, Object> began) {
        xo.requireSameTarget(began);
    }

    @Override
    public List<String> realServers() {
        return xo.isSimulated() ? List.of() : List.of("the real Xen Orchestra server");
    }

    @Override
    public List<TrialFlag> flags() {
        return List.of(KEEP, SCREENSHOTS);
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (screenshots != null) {
            screenshots.problem().ifPresent(warnings::add);
        }
        if (keeping && xo.isSimulated()) {
            warnings.add("--keep does nothing, since a simulated Xen Orchestra ends with its trial");
        }
        return warnings;
    }

    @Override
    public List<DatasetExporter> exporters() {
        return List.of(new DatasetExporter("golden", "a golden dataset", GoldenExport::write));
    }

    @Override
    public List<ReportPart> reportParts() {
        return List.of(new XoReportPart());
    }

    @Override
    public List<String> templates() {
        return List.of("xo");
    }
}
