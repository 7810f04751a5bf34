package dev.shakedown.benchmarks.dataops.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class AgentClientTest {
    @Test
    void aResponsePastTheLimitIsTheAgentsFailure(Vertx vertx) throws InterruptedException {
        Buffer body = Buffer.buffer(new byte[33 << 20]);
        int port = Await.await(vertx.createHttpServer()
                        .requestHandler(request -> request.response().end(body).otherwiseEmpty())
                        .listen(0, "127.0.0.1"))
                .actualPort();
        try (AgentClient client = new AgentClient(
                vertx, URI.create("http://127.0.0.1:" + port), Duration.ofMinutes(5), FailureCause.UNAVAILABLE)) {
            assertThatThrownBy(() -> client.read("/data/a")).isInstanceOfSatisfying(TrialFault.class, fault -> {
                assertThat(fault.failure().cause()).isEqualTo(FailureCause.RESOURCE_LIMIT);
                assertThat(fault.failure().reason()).endsWith("is larger than 32 MiB");
            });
        }
    }
}
