package dev.shakedown.benchmarks.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Plans one root module with the real providers and no network, and describes the result for checks. */
final class OfflinePlan {
    /** Those that are known to plan with no cloud. */
    private static final Set<String> PROVIDERS = Set.of("azurerm", "random", "null", "tls", "time", "local", "archive");

    private static final String AZURE_CLI = JarResources.text(OfflinePlan.class, "az.sh");
    private static final Map<String, String> AZURE = Map.of(
            "ARM_SUBSCRIPTION_ID", "00000000-0000-4000-8000-000000000002",
            "ARM_RESOURCE_PROVIDER_REGISTRATIONS", "none",
            "ARM_PROVIDER_ENHANCED_VALIDATION", "false");

    private final ScratchFolder scratch;
    private final TerraformCommands commands;
    private final FileTree files;
    private final String root;
    private final Duration timeLimit;
    private final StandIns standIns;
    private final FileTree edits;
    private boolean tracingInitialised;

    /** @param json missing if there is none */
    private record Attempt(JsonNode json, String error) {
        static final Attempt NOT_MADE = new Attempt(MissingNode.getInstance(), "");
    }

    /** @param commands have initialised the files, which are in the scratch folder {@code work} */
    OfflinePlan(ScratchFolder scratch, TerraformCommands commands, FileTree files, String root, Duration timeLimit) {
        this.scratch = scratch;
        this.commands = commands;
        this.files = files;
        this.root = root;
        this.timeLimit = timeLimit;
        this.standIns = new StandIns(files, root);
        this.edits = OfflineCode.edits(files, root, standIns.textNames());
    }

    /** Whether the code is planned as it stands, so that a plan which succeeds has validated it too. */
    boolean validates() {
        return edits.isEmpty() && canPlan();
    }

    private boolean canPlan() {
        return commands.installation().providers().stream()
                .allMatch(provider -> PROVIDERS.contains(provider.source().replaceFirst(".*hashicorp/", "")));
    }

    /** @param state the text of the prior state, or "" */
    Map<String, Object> outline(String state, PlanSettings settings) throws InterruptedException {
        Attempt plan = canPlan() ? plan(state, settings.inputs()) : Attempt.NOT_MADE;
        String planned = Json.write(
                PlannedValues.forTracing(ConfigurationOutline.instances(plan.json()), TracingCode.members(files)));
        Attempt traced = trace(planned, settings.inputs());
        Map<String, Object> outline = new HashMap<>(ConfigurationOutline.of(
                plan.json(), traced.json(), plan.error().isEmpty() ? traced.error() : plan.error()));
        List<Object> others = new ArrayList<>();
        for (Map<String, @Nullable Object> given : settings.otherInputs()) {
            Map<String, @Nullable Object> inputs = new HashMap<>(standIns.otherSecrets());
            inputs.putAll(settings.inputs());
            inputs.putAll(given);
            Attempt again = trace(standIns.replace(planned, inputs), inputs);
            Map<String, Object> other =
                    new HashMap<>(ConfigurationOutline.of(MissingNode.getInstance(), again.json(), again.error()));
            JsonNode expected = TerraformJson.parse(standIns.replace(Json.write(traced.json()), inputs))
                    .orElse(MissingNode.getInstance());
            other.put("differences", ConfigurationOutline.differences(expected, again.json()));
            others.add(other);
        }
        outline.put("others", others);
        outline.put("code", CodeOutline.blocks(files));
        JsonNode named = Json.MAPPER.readTree(standIns.name(Json.write(outline)));
        JsonNode given = (plan.json().isMissingNode() ? traced : plan).json().path("variables");
        named.path("variables").forEachEntry((name, variable) -> {
            places(named, "${var." + name + "}").forEach(variable.withArrayProperty("reaches")::add);
            variable.asObject()
                    .put("required", standIns.stoodIn(name, given.path(name).path("value")));
        });
        ResourceOrder order = new ResourceOrder(files, root);
        for (JsonNode resource : named.path("resources")) {
            CodeOutline.settings(resource.path("written")).forEach(resource.withArrayProperty("settings")::add);
            order.before(TerraformJson.text(resource, "address")).forEach(resource.withArrayProperty("after")::add);
        }
        return Json.readObject(Json.write(named));
    }

    /** The arguments and the outputs that hold a text. */
    private static List<String> places(JsonNode outline, String text) {
        Map<String, JsonNode> all = new TreeMap<>();
        for (JsonNode resource : outline.path("resources")) {
            resource.path("values")
                    .forEachEntry((key, value) -> all.put(TerraformJson.text(resource, "address") + "." + key, value));
        }
        outline.path("outputs").forEachEntry((name, output) -> all.put("output." + name, output));
        all.values().removeIf(value -> !value.toString().contains(text));
        return List.copyOf(all.keySet());
    }

    private Attempt plan(String state, Map<String, @Nullable Object> inputs) throws InterruptedException {
        String registry = commands.installation().executable().registry();
        TerraformState prior = TerraformState.parse(
                        standIns.fill(state).replaceAll("registry\\.(terraform\\.io|opentofu\\.org)/", registry + "/"))
                .orElseThrow(
                        () -> new TrialFault(FailureCause.BROKEN_FIXTURE, "'state' does not name a Terraform state"));
        SandboxFolder programs = scratch.folder("programs");
        programs.write(new FileTree(
                new TreeMap<>(Map.of("az", new FileTree.Entry(AZURE_CLI.getBytes(UTF_8), 0755, Instant.EPOCH)))));
        SandboxMount mount = SandboxMount.readOnly(programs.path(), "/opt/programs");
        Map<String, String> variables = new HashMap<>(standIns.environment());
        variables.putAll(AZURE);
        variables.put("PATH", scratch.locate(mount) + ":/usr/bin:/bin");
        variables.put("TF_CLI_ARGS_plan", "-refresh=false");
        commands.add(variables, List.of(mount));
        commands.setStateAndInputs(prior, inputs);
        SandboxFolder work = scratch.folder("work");
        work.write(edits);
        return planAndShow(commands, work);
    }

    private Attempt trace(String planned, Map<String, @Nullable Object> inputs) throws InterruptedException {
        if (!TracingCode.reads(files)) {
            return Attempt.NOT_MADE;
        }
        SandboxFolder work = scratch.folder("traced");
        work.write(TracingCode.of(files, root, planned));
        work.retain(path -> !path.endsWith(".terraform.lock.hcl"));
        TerraformTool.Installation tool = commands.installation();
        TerraformCommands tracing = new TerraformCommands(
                scratch, new TerraformTool.Installation(tool.executable(), tool.program(), null), null, timeLimit);
        tracing.changeFolder(root);
        tracing.useDataFolder("traced-data");
        tracing.add(standIns.environment(), List.of());
        tracing.setStateAndInputs(TerraformState.EMPTY, inputs);
        if (!tracingInitialised) {
            MachineSession.Output init = tracing.init(work);
            if (init.exitCode() != 0) {
                return failed(init);
            }
            tracingInitialised = true;
        }
        return planAndShow(tracing, work);
    }

    private static Attempt planAndShow(TerraformCommands commands, SandboxFolder work) throws InterruptedException {
        MachineSession.Output plan = commands.plan(work);
        if (plan.exitCode() != 0) {
            return failed(plan);
        }
        MachineSession.Output shown = commands.show(work);
        return TerraformJson.parse(shown.stdout())
                .map(json -> new Attempt(json, ""))
                .orElseGet(() -> failed(shown));
    }

    private static Attempt failed(MachineSession.Output output) {
        return new Attempt(MissingNode.getInstance(), TerraformDiagnostics.errors(output));
    }
}
