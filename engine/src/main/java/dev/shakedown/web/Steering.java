package dev.shakedown.web;

import dev.shakedown.store.Activity;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Texts;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.List;

/** Starts, pauses, resumes and cancels sweeps. Asking for what already holds is no error. */
final class Steering {
    private static final Duration GLANCE = Duration.ofMillis(50);
    private static final int GLANCES = 100;

    private final Store store;
    private final Operator operator;
    private final Offers offers;
    private final SweepViews views;

    Steering(Store store, Operator operator, Offers offers, SweepViews views) {
        this.store = store;
        this.operator = operator;
        this.offers = offers;
        this.views = views;
    }

    static List<String> actions(Subject subject) {
        return switch (subject.sweep().status()) {
            case RUNNING -> subject.stopping() ? List.of() : List.of("pause", "cancel");
            case PAUSED, INTERRUPTED -> List.of("resume", "cancel");
            case INCOMPLETE, CANCELLED -> List.of("resume");
            case FINISHED -> List.of();
        };
    }

    void start(RoutingContext context) throws InterruptedException {
        Sweep sweep = operator.start(offers.request(context));
        context.response().setStatusCode(201).putHeader("Location", Api.ROOT + "/sweeps/" + sweep.id());
        show(context, sweep);
    }

    void pause(RoutingContext context) throws InterruptedException {
        Subject subject = Subject.find(store, new Parameters(context));
        if (subject.sweep().status() != Sweep.State.PAUSED) {
            require(subject, "pause");
            store.controls().desire(subject.sweep(), Sweep.Desire.PAUSED);
        }
        for (int i = 0; i < GLANCES && subject.moving() && !hasHalted(subject.sweep()); i++) {
            Thread.sleep(GLANCE);
            subject = Subject.find(store, subject.sweep().id());
        }
        show(context, subject.sweep());
    }

    /** Whether every process has heard of the pause, so that no call follows the answer. */
    private boolean hasHalted(Sweep sweep) throws InterruptedException {
        List<Activity> activities = store.live().activities(sweep);
        return !activities.isEmpty() && activities.stream().allMatch(Activity::halted);
    }

    void cancel(RoutingContext context) throws InterruptedException {
        boolean force = Fields.of(context, "force").flag("force");
        Subject subject = Subject.find(store, new Parameters(context));
        if (subject.sweep().status() != Sweep.State.CANCELLED && !subject.stopping()) {
            require(subject, "cancel");
            store.controls().desire(subject.sweep(), Sweep.Desire.CANCELLED);
        }
        if (force) {
            store.controls().forceCancel(subject.sweep());
        }
        show(context, subject.sweep());
    }

    void resume(RoutingContext context) throws InterruptedException {
        Fields body = Fields.of(context, "retry_errors", "concurrency", "budget_usd");
        Operator.Resumption how = new Operator.Resumption(
                body.flag("retry_errors"),
                body.count("concurrency").orElse(null),
                body.dollars("budget_usd").orElse(null));
        Subject subject = Subject.find(store, new Parameters(context));
        // A process stores how its sweep ended a moment before it lets go of it.
        for (int i = 0; i < GLANCES && subject.vitals().held() && !subject.moving(); i++) {
            Thread.sleep(GLANCE);
            subject = Subject.find(store, subject.sweep().id());
        }
        Sweep sweep = subject.sweep();
        if (!subject.moving() || subject.stopping()) {
            require(subject, "resume");
            operator.resume(sweep, how);
        } else if (how.equals(Operator.Resumption.PLAIN)) {
            store.controls().desire(sweep, Sweep.Desire.RUNNING);
        } else {
            throw Problem.conflict("a process holds sweep " + sweep.id() + "; to change its settings, cancel it first");
        }
        show(context, sweep);
    }

    private static void require(Subject subject, String action) {
        if (!actions(subject).contains(action)) {
            throw Problem.conflict(
                    "cannot " + action + " sweep " + subject.sweep().id() + ": it is "
                            + (subject.stopping()
                                    ? "stopping"
                                    : Texts.label(subject.sweep().status())));
        }
    }

    private void show(RoutingContext context, Sweep sweep) throws InterruptedException {
        Endpoint.send(context, views.describe(Subject.find(store, sweep.id())));
    }
}
