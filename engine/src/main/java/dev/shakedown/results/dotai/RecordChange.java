package dev.shakedown.results.dotai;

import dev.shakedown.spi.TokenUsage;
import java.nio.file.Path;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** Something to do to one record. */
sealed interface RecordChange {
    Path file();

    record Fill(RecordSummary summary, FailureNote note) implements RecordChange {
        @Override
        public Path file() {
            return summary.file();
        }
    }

    /** @param original the record that stands for the same timeout, and stays */
    record Remove(RecordSummary summary, RecordSummary original) implements RecordChange {
        @Override
        public Path file() {
            return summary.file();
        }
    }

    /** A synthetic record of a timeout. */
    record Create(Path file, ObjectNode record, FailureNote note) implements RecordChange {
        /** What the record stands in for. */
        record Subject(RecordScenario scenario, String operation, String issue, String model, JunitCase test) {}

        static Create of(Path file, Subject subject, FailureNote note, Instant time) {
            ObjectNode record = RecordJson.begin(
                    subject.issue(),
                    "Request timeout: the test ended with no result",
                    new RecordJson.Call(subject.model(), subject.test().duration(), TokenUsage.NONE, 0, 0),
                    time);
            ObjectNode metadata = record.withObjectProperty("metadata").put("complexity", "high");
            metadata.putArray("tags").add("infrastructure").add("timeout").add("synthetic");
            metadata.put("source", "integration_test")
                    .put("tool", subject.scenario().tool())
                    .put("test_scenario", subject.operation());
            RecordJson.setNote(record, note)
                    .put("synthetic", true)
                    .put("test", subject.test().name());
            return new Create(file, record, note);
        }
    }
}
