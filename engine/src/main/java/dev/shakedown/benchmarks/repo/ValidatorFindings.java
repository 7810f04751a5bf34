package dev.shakedown.benchmarks.repo;

import dev.shakedown.benchmarks.terraform.ConfigurationOutline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a task's validators said of one tree.
 *
 * @param reports by the validator's name
 * @param skipReason why they could not be asked
 */
record ValidatorFindings(
        Map<String, FileValidator.Report> reports, @Nullable String skipReason) {
    static final ValidatorFindings NONE = new ValidatorFindings(Map.of(), null);

    String errors() {
        return reports.values().stream()
                .filter(report -> !report.isValid())
                .map(FileValidator.Report::errors)
                .collect(Collectors.joining("\n\n"));
    }

    /** Empty unless Terraform was run. */
    Optional<Boolean> initialised() {
        return Optional.ofNullable(reports.get(TerraformValidator.NAME)).map(FileValidator.Report::started);
    }

    /** Why Terraform code has no plan. Empty if it has one. */
    Optional<String> whyUnplanned() {
        FileValidator.Report report = reports.get(TerraformValidator.NAME);
        if (report == null) {
            return Optional.of("there is no Terraform code");
        }
        String error = String.valueOf(report.structure().getOrDefault("error", ""));
        return ConfigurationOutline.isPlanned(report.structure())
                ? Optional.empty()
                : Optional.of(error.isEmpty() ? "one of its providers cannot plan without its cloud" : error);
    }

    /** What each validator found, with nothing in it for one that was not run or found errors. */
    Map<String, Object> structures(List<FileValidator> validators) {
        Map<String, Object> all = new TreeMap<>();
        for (FileValidator validator : validators) {
            FileValidator.Report report = reports.get(validator.name());
            Map<String, Object> nothing =
                    validator instanceof TerraformValidator ? ConfigurationOutline.empty() : Map.of();
            all.put(validator.name(), report != null && report.isValid() ? report.structure() : nothing);
        }
        return all;
    }
}
