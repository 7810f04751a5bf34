package dev.shakedown.agents.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuickTier
class GatewayRecordTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final GatewayRecord record = new GatewayRecord(new Agent.Limits(9, LONG, 1_000), () -> 0);

    @Test
    void callsOnTheSideAreNeitherItsAnswerNorItsFailure() {
        GatewayRecord.Ticket title = call();
        GatewayRecord.Ticket dropped = call();
        record.replied(call(), reply("Paris", ModelReply.Finish.COMPLETE));
        record.replied(title, reply("A question of", ModelReply.Finish.TRUNCATED));
        record.withdrawn(dropped, LONG);
        record.repliedTooLate(call(), reply("In summary", ModelReply.Finish.TRUNCATED), Duration.ofMillis(5));

        assertThat(record.outcome().lastWords()).isEqualTo("Paris");
        assertThat(record.outcome().ownFailure(false)).isEmpty();
    }

    @Test
    void givingUpOnAWaitIsTheProvidersErrorThoughTheAgentEndsWell() {
        record.replied(call(), reply("First", ModelReply.Finish.COMPLETE));
        record.withdrawn(call(), LONG);
        assertThatThrownBy(() -> record.outcome().ownFailure(false)).hasMessageContaining("gave up while it waited");

        record.replied(call(), reply("Paris", ModelReply.Finish.COMPLETE));
        assertThat(record.outcome().ownFailure(true)).isEmpty();
    }

    @Test
    void embeddingsDoNotMakeUpForABrokenReply() {
        record.failed(call(), new Failure(FailureCause.UNAVAILABLE, "it broke off"), true);
        record.replied(record.admit(false).orElseThrow(), reply("", ModelReply.Finish.COMPLETE));

        assertThatThrownBy(() -> record.outcome().ownFailure(false)).hasMessageContaining("it broke off");
    }

    private GatewayRecord.Ticket call() {
        return record.admit(true).orElseThrow();
    }

    private static ModelReply reply(String text, ModelReply.Finish finish) {
        return new ModelReply(Message.assistant(text), finish, TokenUsage.NONE, null, Duration.ZERO, "");
    }
}
