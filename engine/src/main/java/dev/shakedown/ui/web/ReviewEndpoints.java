package dev.shakedown.ui.web;

import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;

/** Records and undoes a person's verdict, and answers with the trial. */
record ReviewEndpoints(SweepStore store, SweepService sweeps, TrialViews trials) {
    void put(RoutingContext context) throws InterruptedException {
        RequestBody body = RequestBody.of(context, "passed", "why");
        if (!body.body().has("passed")) {
            throw HttpProblem.badRequest("'passed' is missing");
        }
        review(context, new ReviewTable.Decision(body.flag("passed"), body.requiredText("why")));
    }

    void delete(RoutingContext context) throws InterruptedException {
        review(context, null);
    }

    private void review(RoutingContext context, ReviewTable.@Nullable Decision decision) throws InterruptedException {
        RequestParameters parameters = new RequestParameters(context);
        RequestedSweep subject = RequestedSweep.find(store, parameters);
        String trial = parameters.required("trial");
        TrialKey key = TrialId.within(subject.sweep(), trial);
        if (subject.inProgress()) {
            throw HttpProblem.conflict("sweep " + subject.sweep().id() + " is running; review it once it has stopped");
        }
        sweeps.review(subject.sweep(), key, decision);
        ApiEndpoint.send(context, trials.describe(subject, trial));
    }
}
