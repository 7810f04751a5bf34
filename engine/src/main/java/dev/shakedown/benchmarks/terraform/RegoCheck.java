package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.check.CheckKind;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxCommand;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Puts a plan to a Rego policy, with the real {@code opa} in the sandbox.
 *
 * @param query its value must hold nothing false; if empty, the policy's rules {@code deny} and {@code violation} must be
 *     empty
 * @param planCommand prints the plan as JSON; if empty, the plan is that of the contestant's Terraform code
 */
public record RegoCheck(HostMachine host, Sandbox sandbox, String policy, String query, int version, String planCommand)
        implements Check {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final Set<String> DENYING = Set.of("deny", "violation");

    static CheckKind kind(HostMachine host, Sandbox sandbox) {
        return new CheckKind(List.of("rego"), List.of("query", "rego_version", "plan"), (node, scope) -> {
            String command = node.get("plan").text().orElse("");
            Environment environment = scope.environment();
            if (environment != null
                    && command.isEmpty()
                    && !environment.observables().containsKey("second_plan")) {
                node.problem("this environment makes no plan; give 'plan', a command that prints one as JSON");
            } else if (environment != null && !environment.offersMachine()) {
                node.get("plan").problem("'plan' needs an environment with files and a shell");
            }
            return new RegoCheck(
                    host,
                    sandbox,
                    node.get("rego").required().text().orElse(""),
                    node.get("query").text().orElse(""),
                    node.get("rego_version").integer(0, 1).orElse(1),
                    command);
        });
    }

    @Override
    public boolean live() {
        return true;
    }

    @Override
    public CheckVerdict check(Evidence evidence) throws InterruptedException {
        if (planCommand.isEmpty() && evidence.session() instanceof TerraformWorkspace workspace) {
            Optional<JsonNode> plan = workspace.finalPlan();
            return plan.isEmpty()
                    ? CheckVerdict.fail("the code gave no plan")
                    : judge(plan.get().toString(), evidence);
        }
        if (planCommand.isEmpty() || !(evidence.session() instanceof MachineSession machine)) {
            throw new TrialFault(
                    FailureCause.BROKEN_CHECK, "there is no plan; give 'plan', a command that prints one as JSON");
        }
        MachineSession.Output output = machine.runCheck(
                ScriptVariables.exports(evidence.variables()) + Placeholders.fill(planCommand, evidence.variables()),
                "",
                TIME_LIMIT);
        return output.exitCode() == 0 && TerraformJson.parse(output.stdout()).isPresent()
                ? judge(output.stdout(), evidence)
                : CheckVerdict.fail("expected a plan as JSON, but the command exited with " + output.exitCode()
                        + " and printed: " + Texts.abridge((output.stderr() + output.stdout()).strip(), 600));
    }

    private CheckVerdict judge(String plan, Evidence evidence) throws InterruptedException {
        JsonNode value = evaluate(plan, evidence);
        if (value.isMissingNode()) {
            return CheckVerdict.fail("expected " + query + " to hold, but it is undefined");
        }
        List<String> objections = new ArrayList<>();
        if (!query.isEmpty()) {
            findFalse(query, value, objections);
        } else if (findDenials(value, objections) == 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_CHECK,
                    "the policy has no rule 'deny' or 'violation'; name what must be true with 'query'");
        }
        return objections.isEmpty()
                ? CheckVerdict.pass("the policy accepts the plan")
                : CheckVerdict.fail("expected the policy to accept the plan, but "
                        + Texts.abridge(String.join("; ", objections), 1500));
    }

    private JsonNode evaluate(String plan, Evidence evidence) throws InterruptedException {
        Path program = host.program("opa")
                .orElseThrow(() -> new TrialFault(
                        FailureCause.SETUP_FAILED, "opa is not installed; scripts/setup --aws installs it"));
        try (ScratchFolder scratch = sandbox.open(requireNonNull(evidence.trial()))) {
            SandboxFolder work = scratch.folder("work");
            work.write(FileTree.ofText(
                    Map.of("plan.json", plan, "policy.rego", Placeholders.fill(policy, evidence.variables()))));
            SandboxMount opa = SandboxMount.readOnly(program, "/opt/opa");
            List<String> line = List.of(
                    scratch.locate(opa),
                    "eval",
                    "--v0-compatible=" + (version == 0),
                    "--input=plan.json",
                    "--data=policy.rego",
                    "--",
                    query.isEmpty() ? "data" : query);
            MachineSession.Output output =
                    scratch.run(work, new SandboxCommand(line, Map.of(), List.of(opa), null, "", TIME_LIMIT));
            JsonNode reply = TerraformJson.parse(output.stdout()).orElse(Json.MAPPER.missingNode());
            if (output.exitCode() != 0) {
                String errors = reply.path("errors")
                        .valueStream()
                        .map(error -> "line " + error.at("/location/row").asInt(0) + ": "
                                + TerraformJson.text(error, "message"))
                        .collect(Collectors.joining("; "));
                throw new TrialFault(
                        FailureCause.BROKEN_CHECK,
                        "opa cannot evaluate the policy: "
                                + Texts.abridge(errors + output.stderr().strip(), 600));
            }
            return reply.at("/result/0/expressions/0/value");
        }
    }

    private static void findFalse(String path, JsonNode value, List<String> found) {
        if (value.isBoolean() && !value.booleanValue()) {
            found.add(path + " is false");
        }
        value.properties().forEach(field -> findFalse(path + "." + field.getKey(), field.getValue(), found));
        for (int index = 0; value.isArray() && index < value.size(); index++) {
            findFalse(path + "[" + index + "]", value.path(index), found);
        }
    }

    /** @return how many such rules there are */
    private static int findDenials(JsonNode data, List<String> found) {
        int rules = 0;
        for (Map.Entry<String, JsonNode> field : data.properties()) {
            if (DENYING.contains(field.getKey())) {
                rules++;
                JsonNode denials = field.getValue();
                if (TerraformJson.isTrue(denials)) {
                    found.add(field.getKey() + " is true");
                }
                denials.propertyNames().forEach(message -> found.add("it says: " + message));
                if (denials.isArray()) {
                    denials.forEach(each -> found.add("it says: " + (each.isString() ? each.stringValue() : each)));
                }
            } else {
                rules += findDenials(field.getValue(), found);
            }
        }
        return rules;
    }
}
