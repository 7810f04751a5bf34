package dev.shakedown.engine.store.postgres;

import static dev.shakedown.spi.Failure.Circumstance.CALL_TIMED_OUT;
import static dev.shakedown.spi.Failure.Circumstance.IN_MODEL_CALL;
import static dev.shakedown.spi.Failure.Circumstance.REQUEST_REJECTED;
import static dev.shakedown.spi.Failure.Circumstance.UNREADABLE_ANSWER;
import static dev.shakedown.spi.FailureCause.REFUSAL;
import static dev.shakedown.spi.FailureCause.TIME_LIMIT;
import static dev.shakedown.spi.FailureCause.UNAVAILABLE;
import static dev.shakedown.spi.FailureCause.WRONG_RESULT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The third schema kept a failure's facts in its wording alone. */
@ExtendWith(VertxExtension.class)
class FailureFactsMigrationTest {
    private static final String FAILED = "the provider 'p' failed";
    private static final List<Failure> FAILURES = List.of(
            new Failure(
                    WRONG_RESULT,
                    "check 'it's port' failed: the answer is not JSON; it is \"x\"",
                    "it's port",
                    UNREADABLE_ANSWER),
            new Failure(WRONG_RESULT, "check 'a' failed: check 'b' failed: the answer is not JSON; \n", "a", null),
            new Failure(WRONG_RESULT, "check 'bare' failed", "bare", null),
            new Failure(UNAVAILABLE, FAILED + ": no progress within the idle_timeout of 1s", null, CALL_TIMED_OUT),
            new Failure(
                    UNAVAILABLE,
                    "check 'kind' gave no verdict: " + FAILED + " (HTTP 504: late)",
                    "kind",
                    CALL_TIMED_OUT),
            new Failure(UNAVAILABLE, FAILED + " (HTTP 500: oops)"),
            new Failure(REFUSAL, "a content filter stopped the request (HTTP 400: no)", null, REQUEST_REJECTED),
            new Failure(TIME_LIMIT, "it passed the task's limit, in a call to the model", null, IN_MODEL_CALL),
            new Failure(TIME_LIMIT, "it passed the task's limit, in a call to a tool"));
    private static final String CHECKS = """
            [{"name":"a","decides":false,"detail":"skipped: no shell é\\\\ \\u0000"},
             {"name":"b","decides":false,"detail":"skipped: nothing to check; none"},
             {"name":"c","decides":true,"passed":false,"detail":"the answer holds no number; it is empty"},
             {"name":"d","decides":true,"detail":"it said \\"decides\\":false,\\"detail\\":\\"skipped: x"}]""";

    @Test
    void theyBecomeFields(Vertx vertx) throws Exception {
        String url = TestingDatabase.emptyUrl();
        TestingDatabase.execute(
                url,
                Files.readString(TestingCli.CHECKOUT.resolve("engine/src/test/resources/upgrades/schema-3/dump.sql")));
        for (int place = 0; place < FAILURES.size(); place++) {
            store(url, place, FAILURES.get(place));
        }

        List<StoredTrial> trials = new ArrayList<>();
        try (Database database =
                Database.open(vertx, TestingHosts.here("SHAKEDOWN_DATABASE_URL", url), new Secrets())) {
            SweepStore store = new SweepStore(database, new Secrets());
            store.trials().forEach(store.sweeps().find("kinds"), trials::add);
        }

        assertThat(trials).extracting(trial -> trial.outcome().failure()).isEqualTo(FAILURES);
        assertThat(trials.subList(6, 9))
                .extracting(trial -> trial.submission().failure())
                .isEqualTo(FAILURES.subList(6, 9));
        assertThat(trials.getFirst().outcome().checks())
                .extracting(TrialOutcome.Finding::verdict)
                .containsExactly(
                        CheckVerdict.skip("no shell é\\ \0"),
                        CheckVerdict.nothingToCheck("none"),
                        CheckVerdict.unreadableAnswer("the answer holds no number; it is empty"),
                        CheckVerdict.unscored("it said \"decides\":false,\"detail\":\"skipped: x"));
    }

    /** The fixture's first sweep has three models and three tasks. */
    private static void store(String url, int place, Failure failure) {
        String trial = " WHERE (sweep, model, task) = (1, %d, %d)".formatted(place / 3, place % 3);
        String cause = Texts.label(failure.cause());
        String evidence = Json.write(Map.of("answer", "", "repairs", 0, "cause", cause, "reason", failure.reason()));
        TestingDatabase.execute(
                url,
                "UPDATE shakedown.trial SET (cause, reason) = ('%s', $$%s$$)".formatted(cause, failure.reason())
                        + trial,
                "UPDATE shakedown.trial_body SET (checks, evidence) = (convert_to($$%s$$, 'UTF8'), convert_to($$%s$$, 'UTF8'))"
                                .formatted(CHECKS, evidence)
                        + trial);
    }
}
