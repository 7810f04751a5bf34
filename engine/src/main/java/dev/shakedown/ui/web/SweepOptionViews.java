package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.app.ServedSweeps;
import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.sweep.BudgetShortfall;
import dev.shakedown.engine.sweep.CostEstimate;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.sweep.TaskFilter;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.MoneyAmounts;
import dev.shakedown.util.Texts;
import io.vertx.ext.web.RoutingContext;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What clients may start, and what it would cost. No name that is not on offer gets past here. */
record SweepOptionViews(ServedSweeps served) {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_PROMPT = 400;
    private static final int LONGEST_PROBLEM = 600;

    record OfferedSuite(
            String name,
            String description,
            int tasks,
            @Nullable String obstacle) {}

    record OfferedTask(String id, List<String> tags, String prompt) {}

    record Estimate(int tasks, @JsonUnwrapped Cost cost, List<ModelEstimate> models, List<String> warnings) {}

    record ModelEstimate(
            String model, boolean scripted, @JsonUnwrapped Cost cost) {}

    record Cost(
            long trials,
            @Nullable BigDecimal likelyUsd,
            @Nullable BigDecimal highUsd) {}

    PagedList suites(RequestParameters parameters) {
        return PagedList.of(served.suiteNames(), parameters, name -> name, this::describe);
    }

    /** One that is not valid is listed with its problems, and keeps no other from being listed or run. */
    private OfferedSuite describe(String name) {
        try {
            Suite suite = served.suite(name);
            return new OfferedSuite(name, suite.description(), suite.tasks().size(), obstacle(suite.tasks()));
        } catch (UserError e) {
            return new OfferedSuite(name, "", 0, Texts.abridge(String.valueOf(e.getMessage()), LONGEST_PROBLEM));
        }
    }

    PagedList tasks(RequestParameters parameters) {
        String name = parameters.required("suite");
        if (!served.suiteNames().contains(name)) {
            throw HttpProblem.notFound("the service has no suite '" + name + "'");
        }
        Suite suite = served.suite(name);
        return PagedList.of(
                suite.tasks(),
                parameters,
                Task::id,
                task -> new OfferedTask(task.id(), task.tags(), Texts.abridge(task.prompt(), LONGEST_PROMPT)));
    }

    PagedList models(RequestParameters parameters) {
        return PagedList.of(served.models(), parameters, ServedSweeps.OfferedModel::name, model -> model);
    }

    ServedSweeps.Request request(RoutingContext context) {
        RequestBody body = RequestBody.of(
                context,
                "name",
                "suites",
                "tasks",
                "tags",
                "sample",
                "levels",
                "incidents",
                "models",
                "vary",
                "reuse",
                "until_decided",
                "fail_under",
                "repeats",
                "max_iterations",
                "concurrency",
                "budget_usd",
                "seed",
                "hints");
        TrialRules rules = TrialRules.asked(
                body.whole("seed", Long.MIN_VALUE, Long.MAX_VALUE).orElse(TrialRules.DEFAULT_SEED),
                body.flag("hints"),
                body.count("max_iterations").orElse(null));
        SweepRequest order = new SweepRequest(
                body.requiredTexts("models"),
                body.texts("vary"),
                rules,
                body.count("repeats").orElse(1),
                body.count("concurrency").orElse(SweepRequest.DEFAULT_CONCURRENCY),
                body.dollars("budget_usd").orElse(null),
                body.text("reuse", LONGEST_NAME).orElse(null),
                stoppingRule(body));
        ServedSweeps.Request request = new ServedSweeps.Request(
                body.text("name", LONGEST_NAME).filter(name -> !name.isBlank()).orElse(null),
                body.requiredTexts("suites").stream().distinct().toList(),
                body.texts("tasks"),
                new TaskFilter(body.texts("tags"), body.count("sample").orElse(null), rules.seed()),
                TaskDraw.of(
                                body.text("levels", LONGEST_NAME)
                                        .map(levels -> List.of(levels.split(",", -1)))
                                        .orElse(List.of()),
                                body.count("incidents").orElse(null),
                                List.of(),
                                rules.seed())
                        .orElse(null),
                order);
        requireOffered("suite", request.suites(), served.suiteNames());
        requireOffered(
                "model",
                order.models(),
                served.models().stream().map(ServedSweeps.OfferedModel::name).toList());
        return request;
    }

    private static @Nullable StoppingRule stoppingRule(RequestBody body) {
        Double least = body.rate("fail_under").orElse(null);
        if (least != null && !body.flag("until_decided")) {
            throw HttpProblem.badRequest("'fail_under' goes with 'until_decided'");
        }
        return body.flag("until_decided") ? new StoppingRule(least, ErrorLimit.DEFAULT.share()) : null;
    }

    void estimate(RoutingContext context) throws InterruptedException {
        SweepPlan plan = served.plan(request(context));
        List<CostEstimate> estimates = CostEstimate.of(plan);
        BigDecimal likely = MoneyAmounts.total(estimates, CostEstimate::likely);
        Cost cost = new Cost(plan.trials(), likely, MoneyAmounts.total(estimates, CostEstimate::high));
        List<ModelEstimate> models = estimates.stream()
                .map(estimate -> new ModelEstimate(
                        estimate.contestant().name(),
                        estimate.contestant().scripted(),
                        new Cost(estimate.trials(), estimate.likely(), estimate.high())))
                .toList();
        ApiEndpoint.send(context, new Estimate(plan.tasks().size(), cost, models, warnings(plan, likely)));
    }

    private List<String> warnings(SweepPlan plan, @Nullable BigDecimal likely) {
        List<String> warnings = new ArrayList<>();
        Map<String, Integer> skipped = new LinkedHashMap<>();
        if (served.runsTrialsHere()) {
            plan.tasks()
                    .forEach(task -> TrialRunner.skipReason(task, plan.judge())
                            .ifPresent(reason -> skipped.merge(reason, 1, Integer::sum)));
        }
        skipped.forEach((reason, tasks) -> warnings.add(Texts.count(tasks, "task") + " will be skipped: " + reason));
        BudgetShortfall.of(plan).forEach(shortfall -> warnings.add(shortfall.warning()));
        if (plan.settings().reuse() != null) {
            warnings.add(CostEstimate.WITHOUT_REUSE);
        }
        BigDecimal budget = plan.settings().budget();
        if (budget != null && likely != null && likely.compareTo(budget) > 0) {
            warnings.add("The budget is below the estimate, so the sweep may stop early.");
        }
        return warnings;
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
                || !served.runsTrialsHere()
                || tasks.stream()
                        .anyMatch(task -> task.environment().skipReason().isEmpty());
        return runs ? null : tasks.getFirst().environment().skipReason().orElse(null);
    }
}
