package dev.shakedown.benchmarks.repo;

import dev.shakedown.benchmarks.terraform.OfflineValidation;
import dev.shakedown.benchmarks.terraform.PlanSettings;
import dev.shakedown.benchmarks.terraform.TerraformPlugin;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tasks whose answer is a commit. They share their validators, and nothing is looked for until it is needed. */
public final class RepositoryPlugin implements Plugin {
    private static final String FINDING = "Linters";

    private final HostMachine host;
    private final TerraformTool terraform;
    private final Sandbox sandbox;
    private final ContainerHost containers;
    private final Semaphore containerTurns = new Semaphore(Runtime.getRuntime().availableProcessors(), true);
    private final FileValidators runner;
    private final List<FileValidator> others;

    public RepositoryPlugin(PluginContext context, TerraformPlugin terraform, ContainerHost containers) {
        this.containers = containers;
        this.terraform = terraform.tool();
        host = context.host();
        sandbox = context.sandbox();
        runner = new FileValidators(sandbox);
        others = List.of(
                new DockerfileValidator(host, sandbox),
                new ComposeValidator(host, sandbox),
                new WorkflowValidator(host, sandbox));
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "repository",
                new EnvironmentKind(this::environment, Map.of("commit", EnvironmentKind.plain(new CommitSolver()))));
    }

    @Override
    public List<SuiteFormat> suiteFormats() {
        return List.of(new FirstMateSuite(host, this));
    }

    @Override
    public List<ReportPart> reportParts() {
        return List.of(new CommitReportPart());
    }

    @Override
    public List<String> templates() {
        return List.of("repo");
    }

    private Environment environment(InputNode options) {
        options.allow(
                "type",
                "validators",
                "events",
                "programs",
                "containers",
                "build_files",
                "providers",
                "state",
                "inputs",
                "other_inputs");
        Map<String, FileValidator> known = all(
                        OfflineValidation.read(terraform, options.get("providers")), PlanSettings.read(options))
                .collect(Collectors.toMap(FileValidator::name, validator -> validator));
        List<FileValidator> validators = options.get("validators").list().stream()
                .flatMap(name -> name.choice("validator", known).stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        if (options.get("events").isPresent()) {
            validators.add(WorkflowRuns.read(host, sandbox, options));
        }
        ContainerProbes probes = options.get("containers").isPresent()
                ? new ContainerProbes(
                        containers,
                        containerTurns,
                        host.variable(ContainerProbes.MIRROR).orElse(""),
                        ProbeSettings.read(options))
                : null;
        return new RepositoryEnvironment(runner, sandbox, List.copyOf(validators), probes, true);
    }

    /** Tries each validator but Terraform, and GitHub's parser of workflows. */
    @Override
    public List<DoctorFinding> examine() throws InterruptedException {
        if (sandbox.problem().isPresent()) {
            return List.of(DoctorFinding.warning(FINDING, "They run in the sandbox."));
        }
        Map<String, String> versions = new TreeMap<>();
        List<String> problems = new ArrayList<>();
        FileValidator workflowRuns = new WorkflowRuns(WorkflowRuns.parser(host, sandbox), Map.of(), List.of());
        for (FileValidator validator :
                Stream.concat(others.stream(), Stream.of(workflowRuns)).toList()) {
            FileValidators.Readiness readiness = runner.readiness(validator);
            versions.putAll(readiness.versions());
            readiness.problem().ifPresent(problems::add);
        }
        return List.of(
                problems.isEmpty()
                        ? DoctorFinding.ok(FINDING, versions)
                        : DoctorFinding.warning(FINDING, String.join(" ", problems)));
    }

    /**
     * For a case that says nothing of validators, and passes without them.
     *
     * @param type narrows them to one, if it is that one's name
     */
    Environment lenientEnvironment(String type, FileTree files) {
        List<FileValidator> fitting = all(OfflineValidation.of(terraform, files), null)
                .filter(validator -> validator.appliesTo(files))
                .toList();
        List<FileValidator> named = fitting.stream()
                .filter(validator -> validator.name().equals(type))
                .toList();
        return new RepositoryEnvironment(runner, sandbox, named.isEmpty() ? fitting : named, null, false);
    }

    private Stream<FileValidator> all(OfflineValidation validation, @Nullable PlanSettings settings) {
        return Stream.concat(Stream.of(new TerraformValidator(validation, settings, "", List.of())), others.stream());
    }
}
