package dev.shakedown.ui.web;

import dev.shakedown.app.ServedSweeps;
import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.util.Texts;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.List;

/** Starts, pauses, resumes and cancels sweeps. Asking for what already holds is no error. */
record SweepEndpoints(
        SweepStore store, SweepService sweeps, ServedSweeps served, SweepOptionViews offers, SweepViews views) {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final int MOST_POLLS = 100;

    static List<String> actions(RequestedSweep subject) {
        return switch (subject.sweep().status()) {
            case RUNNING -> subject.stopping() ? List.of() : List.of("pause", "cancel");
            case PAUSED, INTERRUPTED -> List.of("resume", "cancel");
            case INCOMPLETE, CANCELLED -> List.of("resume");
            case FINISHED -> List.of();
        };
    }

    void start(RoutingContext context) throws InterruptedException {
        StoredSweep sweep = served.start(offers.request(context));
        context.response().setStatusCode(201).putHeader("Location", ApiRoutes.ROOT + "/sweeps/" + sweep.id());
        show(context, sweep);
    }

    void pause(RoutingContext context) throws InterruptedException {
        RequestedSweep subject = RequestedSweep.find(store, new RequestParameters(context));
        if (subject.sweep().status() != StoredSweep.State.PAUSED) {
            require(subject, "pause");
            sweeps.request(subject.sweep(), StoredSweep.DesiredState.PAUSED);
        }
        for (int i = 0; i < MOST_POLLS && subject.inProgress() && !hasHalted(subject.sweep()); i++) {
            Thread.sleep(POLL);
            subject = RequestedSweep.find(store, subject.sweep().id());
        }
        show(context, subject.sweep());
    }

    /** Whether every process has heard of the pause, so that no call follows the answer. */
    private boolean hasHalted(StoredSweep sweep) throws InterruptedException {
        List<SweepActivity> activities = store.live().activities(sweep);
        return !activities.isEmpty() && activities.stream().allMatch(SweepActivity::halted);
    }

    void cancel(RoutingContext context) throws InterruptedException {
        boolean force = RequestBody.of(context, "force").flag("force");
        RequestedSweep subject = RequestedSweep.find(store, new RequestParameters(context));
        if (subject.sweep().status() != StoredSweep.State.CANCELLED && !subject.stopping()) {
            require(subject, "cancel");
            sweeps.request(subject.sweep(), StoredSweep.DesiredState.CANCELLED);
        }
        if (force) {
            sweeps.forceCancel(subject.sweep());
        }
        show(context, subject.sweep());
    }

    void resume(RoutingContext context) throws InterruptedException {
        RequestBody body = RequestBody.of(context, "retry_errors", "concurrency", "budget_usd");
        ServedSweeps.ResumeOptions how = new ServedSweeps.ResumeOptions(
                body.flag("retry_errors"),
                body.count("concurrency").orElse(null),
                body.dollars("budget_usd").orElse(null));
        RequestedSweep subject = RequestedSweep.find(store, new RequestParameters(context));
        // A process stores how its sweep ended a moment before it lets go of it.
        for (int i = 0; i < MOST_POLLS && subject.liveness().held() && !subject.inProgress(); i++) {
            Thread.sleep(POLL);
            subject = RequestedSweep.find(store, subject.sweep().id());
        }
        StoredSweep sweep = subject.sweep();
        if (!subject.inProgress() || subject.stopping()) {
            require(subject, "resume");
            served.resume(sweep, how);
        } else if (how.equals(ServedSweeps.ResumeOptions.PLAIN)) {
            sweeps.request(sweep, StoredSweep.DesiredState.RUNNING);
        } else {
            throw HttpProblem.conflict(
                    "a process holds sweep " + sweep.id() + "; to change its settings, cancel it first");
        }
        show(context, sweep);
    }

    private static void require(RequestedSweep subject, String action) {
        if (!actions(subject).contains(action)) {
            throw HttpProblem.conflict(
                    "cannot " + action + " sweep " + subject.sweep().id() + ": it is "
                            + (subject.stopping()
                                    ? "stopping"
                                    : Texts.label(subject.sweep().status())));
        }
    }

    private void show(RoutingContext context, StoredSweep sweep) throws InterruptedException {
        ApiEndpoint.send(context, views.describe(RequestedSweep.find(store, sweep.id())));
    }
}
