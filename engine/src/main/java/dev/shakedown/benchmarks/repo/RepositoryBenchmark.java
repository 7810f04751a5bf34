package dev.shakedown.benchmarks.repo;

import dev.shakedown.benchmarks.terraform.OfflineValidation;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes repository environments. They share their validators, and nothing is looked for until it is needed. */
public final class RepositoryBenchmark {
    private final TerraformTool terraform;
    private final Sandbox sandbox;
    private final FileValidators runner;
    private final List<FileValidator> others;

    /** @param problems for each validator that cannot run, why, and how to get it */
    public record Health(Map<String, String> versions, List<String> problems) {}

    public RepositoryBenchmark(HostMachine host, Sandbox sandbox, TerraformTool terraform) {
        this.terraform = terraform;
        this.sandbox = sandbox;
        runner = new FileValidators(sandbox);
        others = List.of(
                new DockerfileValidator(host, sandbox),
                new ComposeValidator(host, sandbox),
                new WorkflowValidator(host, sandbox));
    }

    /** @param options the task's {@code environment} */
    public Environment environment(InputNode options) {
        options.allow("type", "validators", "providers");
        Map<String, FileValidator> known = all(OfflineValidation.read(terraform, options.get("providers")))
                .collect(Collectors.toMap(FileValidator::name, validator -> validator));
        List<FileValidator> validators = options.get("validators").required().list().stream()
                .flatMap(name -> name.choice("validator", known).stream())
                .distinct()
                .toList();
        return new RepositoryEnvironment(runner, sandbox, validators, true);
    }

    /** Tries each validator but Terraform. */
    public Health examine() throws InterruptedException {
        if (sandbox.problem().isPresent()) {
            return new Health(Map.of(), List.of("They run in the sandbox."));
        }
        Map<String, String> versions = new TreeMap<>();
        List<String> problems = new ArrayList<>();
        for (FileValidator validator : others) {
            FileValidators.Readiness readiness = runner.readiness(validator);
            versions.putAll(readiness.versions());
            readiness.problem().ifPresent(problems::add);
        }
        return new Health(versions, problems);
    }

    /**
     * For a case that says nothing of validators, and passes without them.
     *
     * @param type narrows them to one, if it is that one's name
     */
    Environment lenient(String type, FileTree files) {
        List<FileValidator> fitting = all(OfflineValidation.of(terraform, files))
                .filter(validator -> validator.concerns(files))
                .toList();
        List<FileValidator> named = fitting.stream()
                .filter(validator -> validator.name().equals(type))
                .toList();
        return new RepositoryEnvironment(runner, sandbox, named.isEmpty() ? fitting : named, false);
    }

    private Stream<FileValidator> all(OfflineValidation validation) {
        return Stream.concat(Stream.of(new TerraformValidator(validation, List.of())), others.stream());
    }
}
