package dev.shakedown.ui.web;

import dev.shakedown.engine.store.LiveActivity;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.results.reports.MessageJson;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One trial: stored, under way in any process, or still to run. */
record TrialViews(SweepStore store) {
    private static final Duration POLL = Duration.ofMillis(75);
    private static final Transcript EMPTY = new Transcript(List.of(), Map.of());
    /** Those that can hold no script. */
    private static final Set<String> PICTURES = Set.of("image/png", "image/jpeg");

    private record Found(String status, @Nullable StoredTrial stored, Transcript transcript) {}

    TrialJson describe(RequestedSweep subject, String id) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        TrialKey key = TrialId.within(sweep, id);
        SweepTable.TaskName task =
                store.directory().taskNames(sweep, List.of(key.task())).get(key.task());
        if (task == null) {
            throw HttpProblem.notFound("sweep " + sweep.id() + " has been deleted");
        }
        Found found = find(subject, key);
        String path = ApiRoutes.ROOT + "/sweeps/" + sweep.id() + "/trials/" + TrialId.of(key);
        return new TrialJson(
                TrialId.heading(sweep, key, task),
                sweep.id(),
                sweep.models().get(key.model()).scripted(),
                found.status(),
                found.stored() == null ? null : TrialJson.result(found.stored()),
                MessageJson.of(found.transcript()),
                TrialJson.artifacts(found.transcript(), path));
    }

    /** Whatever a model named its file, it goes out as plain text. */
    void artifact(RoutingContext context) throws InterruptedException {
        RequestParameters parameters = new RequestParameters(context);
        String name = parameters.required("name");
        RequestedSweep subject = RequestedSweep.find(store, parameters);
        Transcript transcript = find(subject, TrialId.within(subject.sweep(), parameters.required("trial")))
                .transcript();
        String text = transcript.attachments().get(name);
        MessagePart.Image image = transcript.images().get(name);
        if (text != null) {
            context.response()
                    .putHeader("Content-Type", "text/plain; charset=utf-8")
                    .end(text);
        } else if (image != null) {
            context.response()
                    .putHeader(
                            "Content-Type",
                            PICTURES.contains(image.mediaType()) ? image.mediaType() : "application/octet-stream")
                    .end(Buffer.buffer(Base64.getMimeDecoder().decode(image.base64())));
        } else {
            throw HttpProblem.notFound("the trial has no artifact '" + name + "'");
        }
    }

    /** An error may be running again, so only a grade settles the matter. */
    private Found find(RequestedSweep subject, TrialKey key) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        while (true) {
            StoredTrial stored = store.trials().find(sweep, key).orElse(null);
            if (subject.inProgress() && (stored == null || stored.outcome().status() == TrialStatus.ERROR)) {
                LiveActivity.WatchedTranscript watched = store.live().watch(sweep, key);
                if (watched.transcript() != null
                        && (stored == null || watched.shownAt().isAfter(stored.endedAt()))) {
                    return new Found("running", null, watched.transcript());
                }
                if (stored == null && watched.early()) {
                    Thread.sleep(POLL);
                    continue;
                }
            }
            return stored == null
                    ? new Found("pending", null, EMPTY)
                    : new Found(
                            Texts.label(stored.outcome().status()),
                            stored,
                            store.trials().transcript(sweep, key));
        }
    }
}
