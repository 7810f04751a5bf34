package dev.shakedown.ui.web;

import dev.shakedown.engine.sweep.CostEstimate;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.MoneyAmounts;
import dev.shakedown.util.Texts;
import io.vertx.ext.web.RoutingContext;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What clients may start, and what it would cost. No name that is not on offer gets past here. */
final class SweepOptionViews {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_PROMPT = 400;
    private static final int LONGEST_PROBLEM = 600;

    private final SweepOperator operator;

    SweepOptionViews(SweepOperator operator) {
        this.operator = operator;
    }

    JsonNode suites(RequestParameters parameters) {
        return PagedList.of(operator.suiteNames(), parameters, name -> name, this::describe);
    }

    /** One that is not valid is listed with its problems, and keeps no other from being listed or run. */
    private JsonNode describe(String name) {
        ObjectNode json = Json.MAPPER.createObjectNode().put("name", name);
        try {
            Suite suite = operator.suite(name);
            return json.put("description", suite.description())
                    .put("tasks", suite.tasks().size())
                    .put("obstacle", obstacle(suite.tasks()));
        } catch (UserError e) {
            return json.put("description", "")
                    .put("tasks", 0)
                    .put("obstacle", Texts.abridge(String.valueOf(e.getMessage()), LONGEST_PROBLEM));
        }
    }

    JsonNode tasks(RequestParameters parameters) {
        String name = parameters.required("suite");
        if (!operator.suiteNames().contains(name)) {
            throw HttpProblem.notFound("the service has no suite '" + name + "'");
        }
        Suite suite = operator.suite(name);
        return PagedList.of(
                suite.tasks(),
                parameters,
                Task::id,
                task -> Json.MAPPER
                        .createObjectNode()
                        .put("id", task.id())
                        .putPOJO("tags", task.tags())
                        .put("prompt", Texts.abridge(task.prompt(), LONGEST_PROMPT)));
    }

    JsonNode models(RequestParameters parameters) {
        return PagedList.of(
                operator.models(),
                parameters,
                SweepOperator.Offer::name,
                model -> Json.MAPPER
                        .createObjectNode()
                        .put("name", model.name())
                        .put("scripted", model.scripted())
                        .put("default", model.byDefault())
                        .put("provider", model.provider())
                        .put("id", model.id())
                        .put("input_price", model.inputPrice())
                        .put("output_price", model.outputPrice()));
    }

    SweepOperator.Request request(RoutingContext context) {
        RequestBody body = RequestBody.of(
                context,
                "name",
                "suites",
                "tasks",
                "models",
                "repeats",
                "max_iterations",
                "concurrency",
                "budget_usd",
                "seed",
                "hints");
        TrialRules rules = new TrialRules(
                body.whole("seed", Long.MIN_VALUE, Long.MAX_VALUE).orElse(TrialRules.DEFAULT_SEED),
                body.flag("hints"),
                body.count("max_iterations").orElse(TrialRules.DEFAULT_MAX_ITERATIONS));
        SweepRequest order = new SweepRequest(
                body.requiredTexts("models"),
                rules,
                body.count("repeats").orElse(1),
                body.count("concurrency").orElse(SweepRequest.DEFAULT_CONCURRENCY),
                body.dollars("budget_usd").orElse(null));
        SweepOperator.Request request = new SweepOperator.Request(
                body.text("name", LONGEST_NAME).filter(name -> !name.isBlank()).orElse(null),
                body.requiredTexts("suites").stream().distinct().toList(),
                body.texts("tasks"),
                order);
        requireOffered("suite", request.suites(), operator.suiteNames());
        requireOffered(
                "model",
                order.models(),
                operator.models().stream().map(SweepOperator.Offer::name).toList());
        return request;
    }

    void estimate(RoutingContext context) throws InterruptedException {
        SweepPlan plan = operator.plan(request(context));
        List<CostEstimate> estimates = CostEstimate.of(plan);
        BigDecimal likely = MoneyAmounts.total(estimates, CostEstimate::likely);
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("tasks", plan.tasks().size())
                .put("trials", plan.trials())
                .put("likely_usd", likely)
                .put("high_usd", MoneyAmounts.total(estimates, CostEstimate::high));
        ArrayNode models = json.putArray("models");
        estimates.forEach(estimate -> models.addObject()
                .put("model", estimate.contestant().name())
                .put("scripted", estimate.contestant().scripted())
                .put("trials", estimate.trials())
                .put("likely_usd", estimate.likely())
                .put("high_usd", estimate.high()));
        ArrayNode warnings = json.putArray("warnings");
        Map<String, Integer> skipped = new LinkedHashMap<>();
        if (operator.runsTrialsHere()) {
            plan.tasks()
                    .forEach(task -> TrialRunner.skipReason(task, plan.judge())
                            .ifPresent(reason -> skipped.merge(reason, 1, Integer::sum)));
        }
        skipped.forEach((reason, tasks) -> warnings.add(Texts.count(tasks, "task") + " will be skipped: " + reason));
        plan.shortfalls().forEach(warnings::add);
        BigDecimal budget = plan.settings().budget();
        if (budget != null && likely != null && likely.compareTo(budget) > 0) {
            warnings.add("The budget is below the estimate, so the sweep may stop early.");
        }
        ApiEndpoint.send(context, json);
    }

    private static void requireOffered(String what, List<String> names, List<String> offered) {
        for (String name : names) {
            if (!offered.contains(name)) {
                throw new UserError("the service has no " + what + " '" + name + "'" + Texts.suggest(name, offered));
            }
        }
    }

    private @Nullable String obstacle(List<Task> tasks) {
        boolean runs = tasks.isEmpty()
                || !operator.runsTrialsHere()
                || tasks.stream()
                        .anyMatch(task -> task.environment().skipReason().isEmpty());
        return runs ? null : tasks.getFirst().environment().skipReason().orElse(null);
    }
}
