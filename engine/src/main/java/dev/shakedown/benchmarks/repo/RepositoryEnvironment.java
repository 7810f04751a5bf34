package dev.shakedown.benchmarks.repo;

import dev.shakedown.benchmarks.terraform.ConfigurationOutline;
import dev.shakedown.benchmarks.terraform.TerraformProvider;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the task's files, to which one commit is applied.
 *
 * @param probes null unless the commit is built and started
 * @param strict whether a commit must validate to pass. If so, the task is skipped without its validators, and broken if
 *     its own files are invalid. If not, either only leaves scores out.
 */
record RepositoryEnvironment(
        FileValidators runner,
        Sandbox sandbox,
        List<FileValidator> validators,
        @Nullable ContainerProbes probes,
        boolean strict)
        implements Environment {
    /** Among a sweep's tools if some of its cases pass without them. */
    static final String CHECKS_OF_INTENT = "checks_of_intent";

    @Override
    public Optional<String> skipReason() {
        // With no sandbox, the sweep is refused as any other is.
        if (!strict || validators.isEmpty() || sandbox.problem().isPresent()) {
            return Optional.empty();
        }
        try {
            // Merely listing suites must not fetch a large provider, so Terraform counts once prepare has tried it.
            return missing(validators.stream()
                            .filter(validator ->
                                    !(validator instanceof TerraformValidator) || runner.hasTried(validator))
                            .toList())
                    .or(() -> Optional.ofNullable(probes).flatMap(ContainerProbes::problem));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        Map<String, String> versions = new TreeMap<>();
        if (!strict) {
            versions.put(CHECKS_OF_INTENT, "none");
        } else {
            sandbox.require();
        }
        for (FileValidator validator : validators) {
            versions.putAll(runner.readiness(validator).versions());
        }
        if (probes != null) {
            versions.putAll(probes.prepare());
        }
        return versions;
    }

    @Override
    public Map<String, Set<String>> observables() {
        Set<String> names = validators.stream().map(FileValidator::name).collect(Collectors.toSet());
        Map<String, Set<String>> all =
                new HashMap<>(Map.of("changed", Set.of(), "deleted", Set.of(), "removed", Set.of(), "base", names));
        names.forEach(
                name -> all.put(name, name.equals(TerraformValidator.NAME) ? ConfigurationOutline.FIELDS : Set.of()));
        if (probes != null) {
            all.put(ContainerProbes.NAME, ContainerProbes.FIELDS);
        }
        return all;
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        Set<Inventory.Kind> kinds = EnumSet.of(Inventory.Kind.FILE);
        for (FileValidator validator : validators) {
            if (validator instanceof TerraformValidator) {
                kinds.add(Inventory.Kind.RESOURCE);
            } else if (validator instanceof ComposeValidator) {
                kinds.add(Inventory.Kind.SERVICE);
            }
        }
        return kinds;
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(sandbox.scratchParent());
    }

    @Override
    public RepositoryCheckout open(Trial trial) throws InterruptedException {
        if (probes != null) {
            probes.require();
        }
        if (trial.task().needs() != null) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "a task on a repository cannot use 'needs'; give it the files to start from");
        }
        FileTree given = Placeholders.fill(trial.task().files(), trial.variables());
        TreeMap<String, FileTree.Entry> shown = new TreeMap<>(given.entries());
        terraform().flatMap(TerraformValidator::statePath).ifPresent(shown::remove);
        FileTree files = new FileTree(shown);
        ValidatorFindings base = examine(given, files, trial);
        if (strict && base.skipReason() != null) {
            throw new TrialFault(FailureCause.UNSUPPORTED, base.skipReason());
        }
        if (strict && !base.errors().isEmpty()) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "the repository does not validate before any change: " + base.errors());
        }
        if (terraform().filter(TerraformValidator::needsPlan).isPresent()
                && base.whyUnplanned().isPresent()) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "the repository does not plan before any change: "
                            + base.whyUnplanned().get());
        }
        return new RepositoryCheckout(this, trial, given, files, base);
    }

    /** Validators that have no files of their kind are not run. */
    ValidatorFindings examine(FileTree base, FileTree files, Trial trial) throws InterruptedException {
        Optional<String> missing = missing(validators);
        if (missing.isPresent()) {
            return new ValidatorFindings(Map.of(), missing.get());
        }
        Map<String, FileValidator.Report> reports = new LinkedHashMap<>();
        try {
            for (FileValidator validator : validators) {
                if (validator.appliesTo(files)) {
                    reports.put(validator.name(), runner.examine(validator.startingFrom(base), files, trial));
                }
            }
        } catch (TrialFault fault) {
            if (strict) {
                throw fault;
            }
            return new ValidatorFindings(Map.of(), fault.failure().reason());
        }
        return new ValidatorFindings(reports, null);
    }

    /** The files for an agent, with the tools of those validators that can run here. */
    Agent.Folder folderOf(FileTree files) throws InterruptedException {
        Agent.Folder folder = new Agent.Folder(
                files, List.of(), Map.of(), path -> CommitApplier.within(path).isPresent());
        for (FileValidator validator : validators) {
            folder = runner.readiness(validator).problem().isEmpty() ? validator.equip(folder) : folder;
        }
        return folder;
    }

    /** The providers that a commit may use, where it is Terraform that validates. */
    Optional<List<TerraformProvider>> providers() {
        return terraform().map(terraform -> terraform.validation().providers());
    }

    private Optional<TerraformValidator> terraform() {
        return validators.stream()
                .filter(TerraformValidator.class::isInstance)
                .map(TerraformValidator.class::cast)
                .findFirst();
    }

    private Optional<String> missing(List<FileValidator> wanted) throws InterruptedException {
        List<String> problems = new ArrayList<>();
        for (FileValidator validator : wanted) {
            runner.readiness(validator).problem().ifPresent(problems::add);
        }
        return problems.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", problems));
    }
}
