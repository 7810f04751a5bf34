package dev.shakedown.ui.cli;

import dev.shakedown.engine.sweep.CostEstimate;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.spi.Contestant;
import dev.shakedown.util.MoneyAmounts;
import dev.shakedown.util.Texts;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Tells the user a sweep's size and likely cost before it starts. */
final class CostPreview {
    private CostPreview() {}

    static void print(SweepPlan plan, List<CostEstimate> estimates, PrintWriter out) {
        out.println(Texts.count(plan.trials(), "trial") + ": "
                + Texts.count(plan.tasks().size(), "task") + " x "
                + Texts.count(plan.contestants().size(), "model") + " x "
                + Texts.count(plan.settings().repeats(), "repeat"));
        out.println();
        TextTable table = new TextTable().left("Model").right("Trials", "Estimate", "High estimate");
        for (CostEstimate estimate : estimates) {
            Contestant contestant = estimate.contestant();
            table.add(
                    DisplayValues.model(contestant.name(), contestant.scripted()),
                    DisplayValues.number(estimate.trials()),
                    DisplayValues.money(estimate.likely()),
                    DisplayValues.money(estimate.high()));
        }
        if (estimates.size() > 1) {
            table.add(
                    "Total",
                    DisplayValues.number(plan.trials()),
                    DisplayValues.money(MoneyAmounts.total(estimates, CostEstimate::likely)),
                    DisplayValues.money(MoneyAmounts.total(estimates, CostEstimate::high)));
        }
        table.print(out);
        out.println();
        out.println("Estimate: one turn a trial, with a reply of up to " + CostEstimate.LIKELY_OUTPUT_TOKENS
                + " tokens. High: every turn, each filling the output cap.");
        if (estimates.stream().anyMatch(estimate -> estimate.high() == null)) {
            out.println(
                    "For a model that Shakedown does not know, configure its price, and for the high one its max_tokens.");
        }
        if (plan.settings().reuse() != null) {
            out.println(CostEstimate.WITHOUT_REUSE);
        }
        if (plan.settings().budget() != null) {
            out.println("It stops before it has spent more than "
                    + DisplayValues.money(plan.settings().budget()) + ".");
        }
        out.flush();
    }

    /** Asks only where somebody can answer, and only if a model may cost money. */
    static boolean accepted(SweepPlan plan, Invocation invocation) throws InterruptedException {
        if (invocation.keyboard() == null) {
            return true;
        }
        List<CostEstimate> estimates = CostEstimate.of(plan);
        if (estimates.stream()
                .allMatch(estimate ->
                        estimate.likely() != null && estimate.likely().signum() == 0)) {
            return true;
        }
        print(plan, estimates, invocation.err());
        return confirmed(invocation);
    }

    /** True too where nobody can answer. */
    static boolean confirmed(Invocation invocation) throws InterruptedException {
        BufferedReader keyboard = invocation.keyboard();
        if (keyboard == null) {
            return true;
        }
        invocation.err().print("Start? [y/N] ");
        invocation.err().flush();
        // Reading the keyboard cannot be interrupted, and waiting for another thread can.
        BlockingQueue<String> answer = new LinkedBlockingQueue<>();
        Thread.ofPlatform()
                .daemon()
                .start(() -> answer.add(keyboard.lines().findFirst().orElse("")));
        boolean accepted = answer.take().strip().matches("(?i)y|yes");
        if (!accepted) {
            invocation.err().println("Nothing was started.");
        }
        return accepted;
    }
}
