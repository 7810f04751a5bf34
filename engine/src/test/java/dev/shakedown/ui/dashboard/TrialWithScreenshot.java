package dev.shakedown.ui.dashboard;

import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.ExampleTasks;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A trial with a screenshot, put straight into the store, since taking one needs Xen Orchestra's provider. */
final class TrialWithScreenshot {
    private TrialWithScreenshot() {}

    /** Returns the id of its sweep. */
    static String store(TestingCli cli, String name, String pngInBase64) throws InterruptedException {
        Vertx vertx = Vertx.vertx();
        try (Database database = Database.open(vertx, new HostMachine(cli.environment, cli.folder), new Secrets())) {
            SweepStore store = new SweepStore(database, new Secrets());
            StoredSweep sweep = store.sweeps()
                    .create(new SweepTable.Draft(
                            "photographed",
                            new SweepSettings(new TrialRules(1, false, 1), 1, 1, null, null),
                            Map.of(),
                            List.of(StoredModel.of(ScriptedModels.ORACLE)),
                            List.of(),
                            List.of(ExampleTasks.question("a"))));
            TrialResult result = new TrialResult(
                    new TrialOutcome(null, Map.of(), List.of()),
                    null,
                    new TrialUsage(0, TokenUsage.NONE, null, Duration.ZERO, ""),
                    new Transcript(List.of(), Map.of(), Map.of(name, new MessagePart.Image("image/png", pngInBase64))),
                    Duration.ZERO);
            try (SweepAttempt attempt = store.begin(sweep);
                    SweepRecorder recorder = attempt.recorder()) {
                recorder.on(new TrialEvent.Finished(new TrialKey(0, 0, 1), result));
            }
            return sweep.id();
        } finally {
            Await.await(vertx.close());
        }
    }
}
