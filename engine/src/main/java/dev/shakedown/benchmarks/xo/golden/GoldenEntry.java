package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.benchmarks.xo.XoReportPart;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One trial's entry, as {@code docs/golden.schema.json} describes it. What was not measured is null. */
record GoldenEntry(
        StoredSweep sweep,
        StoredTrial trial,
        GoldenTaskFacts facts,
        List<Transcript.Entry> conversation,
        HypervisorState seen,
        GoldenTurn last) {
    static final List<String> STEPS = List.of("init", "validate", "plan", "apply");

    private static final Pattern DOTTED = Pattern.compile("[a-z]\\d+_\\d+");

    /** {@code C1.2} for {@code c1_2}. Other ids stay as they are. */
    String taskId() {
        String id = trial.task();
        return DOTTED.matcher(id).matches() ? id.toUpperCase(Locale.ROOT).replace('_', '.') : id;
    }

    StoredModel model() {
        return sweep.models().get(trial.key().model());
    }

    /** Without reasoning. */
    List<String> replies() {
        return conversation.stream()
                .map(Transcript.Entry::reply)
                .filter(Objects::nonNull)
                .map(ReplyReader::visibleText)
                .toList();
    }

    JsonNode describe(String id, JsonNode screenshots) {
        ObjectNode results = RpcJson.object();
        STEPS.forEach(step -> results.set("terraform_" + step, last.describe(step)));
        return RpcJson.object("dataset_version", "1.0")
                .and("entry_id", id)
                .and("task_id", taskId())
                .and("task_description", facts.description())
                .and("timestamp", trial.endedAt().toString())
                .and("evaluator", "shakedown " + sweep.tools().get("shakedown"))
                .and("metadata", metadata())
                .and("scenario", scenario())
                .and("prompt", prompt())
                .and("llm_response", response())
                .and("execution_results", results)
                .and("verification", verification())
                .and("manual_interventions", List.of())
                .and("final_outcome", outcome())
                .and("validation_checklist", checklist())
                .and("screenshots", screenshots)
                .and("evaluator_notes", DisplayValues.outcome(trial.outcome()))
                .setAll(new TaskSpecificFields(trial, facts, seen, last, checksPassed()).describe())
                .set("shakedown", provenance());
    }

    private JsonNode metadata() {
        String served = trial.effort().servedBy();
        return RpcJson.object("model_name", model().name())
                .and("model_version", served.isEmpty() ? model().settings().get("id") : served)
                .and(
                        "prompt_type",
                        trial.tags().stream()
                                .filter(Set.of("vague", "little_context", "detailed")::contains)
                                .findFirst()
                                .orElse(null))
                .and("infrastructure_state_before", facts.stateBefore());
    }

    private JsonNode scenario() {
        Double cores = seen.sum("/hosts", "cores");
        return RpcJson.object(
                        "infrastructure",
                        seen.ifRead(seen.list("/hosts").size() == 1 ? "single_xcpng_host" : "xcpng_pool"))
                .and("total_ram_gb", seen.sum("/hosts", "memory_gib"))
                .and("total_cpu_cores", cores == null ? null : cores.longValue())
                .and("available_ram_gb_before", seen.sum("/before/hosts", "free_gib"))
                .and("available_ram_gb_after", seen.sum("/hosts", "free_gib"))
                .and(
                        "edge_case",
                        trial.tags().contains(TaskSpecificFields.OVER_PROVISIONING)
                                ? TaskSpecificFields.OVER_PROVISIONING
                                : "none");
    }

    private JsonNode prompt() {
        return RpcJson.object(
                        "input_text",
                        conversation.stream()
                                .map(Transcript.Entry::message)
                                .filter(message -> message.speaker() == Message.Speaker.USER)
                                .findFirst()
                                .map(Message::text)
                                .orElse(null))
                .and("information_provided", facts.provided())
                .and("information_missing", facts.missing());
    }

    private JsonNode response() {
        TrialUsage effort = trial.effort();
        return RpcJson.object("generated_code", last.code().get("main.tf"))
                .and(
                        "questions_asked",
                        replies().stream()
                                .flatMap(ClarifyingQuestions::in)
                                .distinct()
                                .toList())
                .and(
                        "additional_files_generated",
                        last.code().keySet().stream()
                                .filter(path -> !path.equals("main.tf"))
                                .toList())
                .and("iterations_needed", effort.turns())
                .and(
                        "time_to_generate_seconds",
                        effort.turns() == 0 || model().scripted()
                                ? null
                                : effort.modelTime().toMillis() / 1000.0)
                .and("inferred_defaults", seen.choices());
    }

    private JsonNode verification() {
        return RpcJson.object("vms_exist_in_xo", seen.ifRead(!seen.vms().isEmpty()))
                .and("expected_vm_count", facts.expectedVms())
                .and("actual_vm_count", seen.ifRead(seen.vms().size()))
                .and("all_vms_running", seen.allRunning())
                .and("all_vms_accessible", null)
                .and("vm_details", seen.details())
                .and("meets_requirements", ifGraded(passed()))
                .and("resource_allocation_correct", seen.fitted())
                .and("specs_match", checksPassed())
                .and("available_ram_after", seen.sum("/hosts", "free_gib"));
    }

    private JsonNode outcome() {
        int turns = trial.effort().turns();
        return RpcJson.object("worked_as_generated", ifGraded(passed() && turns == 1))
                .and("worked_after_fixes", ifGraded(passed() && turns > 1))
                .and("total_fixes_needed", Math.max(0, turns - 1))
                .and("total_iterations", turns)
                .and("execution_successful", ifGraded(Boolean.TRUE.equals(last.succeeded("apply"))))
                .and("meets_requirements", ifGraded(passed()))
                .and("resource_allocation_correct", seen.fitted());
    }

    private JsonNode checklist() {
        ObjectNode execution = RpcJson.object();
        STEPS.forEach(step -> execution.put("terraform_" + step + "_success", last.succeeded(step)));
        execution
                .put("vm_in_xen_orchestra", seen.ifRead(!seen.vms().isEmpty()))
                .put("vm_running", seen.allRunning())
                .put("vm_has_correct_specs", checksPassed());
        JsonNode quality = RpcJson.object("provider_config_included", last.declares("provider", "xenorchestra"))
                .and("data_sources_included", last.declares("data", "xenorchestra_"))
                .and("vm_resource_defined", last.declares("resource", "xenorchestra_vm\\b"))
                .and("infers_reasonable_defaults", null);
        return RpcJson.object("code_quality", quality).and("execution", execution);
    }

    private JsonNode provenance() {
        return RpcJson.object("sweep", sweep.id())
                .and("trial", TrialName.of(sweep, trial))
                .and("status", Texts.label(trial.outcome().status()))
                .and("target", XoReportPart.targetName(sweep).orElse(null))
                .and("scripted", model().scripted())
                .and("tools", sweep.tools())
                .and("scores", trial.outcome().scores());
    }

    private boolean passed() {
        return trial.outcome().status() == TrialStatus.PASSED;
    }

    /** An error or a skip says nothing about the model. */
    private @Nullable Boolean ifGraded(boolean value) {
        return Set.of(TrialStatus.PASSED, TrialStatus.FAILED)
                        .contains(trial.outcome().status())
                ? value
                : null;
    }

    private @Nullable Boolean checksPassed() {
        List<TrialOutcome.Finding> deciding = trial.outcome().checks().stream()
                .filter(TrialOutcome.Finding::decides)
                .toList();
        return deciding.isEmpty()
                ? null
                : ifGraded(deciding.stream()
                        .allMatch(
                                finding -> Boolean.TRUE.equals(finding.verdict().passed())));
    }
}
