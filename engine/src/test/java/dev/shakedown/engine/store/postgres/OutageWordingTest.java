package dev.shakedown.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.net.SocketException;
import org.junit.jupiter.api.Test;

class OutageWordingTest {
    @Test
    void runningOutOfFileDescriptorsIsWaitedOutAndNotBlamedOnTheDatabase() {
        var failure = new IllegalStateException("Failed to open a socket.", new SocketException("Too many open files"));

        assertThat(Database.isOutage(failure)).isTrue();
        assertThat(Database.describeOutage(failure)).contains("ulimit -n").doesNotContain("database");
        assertThat(Database.describeOutage(new ConnectException("Connection refused")))
                .isEqualTo("the database is away");
    }
}
