package dev.shakedown.engine.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.testing.QuickTier;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class ReplayKeysTest {
    private static ModelRequest after(String result) {
        return ModelRequest.of(
                Message.user("Look."),
                new Message(Message.Speaker.TOOL, List.of(new MessagePart.ToolResult("1", result, false))));
    }

    private static boolean replays(String then, String now, String said) {
        ModelReply reply = ModelReply.scripted(Message.assistant(said));
        ModelRole role = ModelRole.JUDGE;
        CallLedger.Entry stored = new CallLedger.Entry(
                1,
                HexFormat.of().formatHex(StoredTrialJournal.hash(role, after(then))),
                new ReplayKeys().keyOf(role, after(then), reply),
                reply);
        return new ReplayKeys().answers(stored, role, after(now));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -rw-r--r-- 1 me me 5 Sep 30 23:59 a.txt | -rw-r--r-- 1 me me 5 Oct  1 00:04 a.txt
            Modify: 2026-09-30 23:59:01.123456789 +0000 | Modify: 2026-10-01 00:04:59.000000001 +0000
            Inode: 99817    Links: 1 | Inode: 1203345  Links: 1
            Wed Sep 30 11:59:01 PM UTC 2026 | Thu Oct  1 12:04:00 AM UTC 2026
            Date: Wed, 30 Sep 2026 23:59:01 GMT | Date: Thu, 01 Oct 2026 00:04:00 GMT
            2026-09-30T23:59:01Z | 2026-10-01T00:04:00Z
            app.conf.20260930-235901 | app.conf.20261001-000400
            1790812741 | 1790813040
            real 0m0.004s | real 0m0.131s
            [main 1a2b3c4] Fix it | [main 9081726] Fix it
            /tmp/tmp.Xk29sLq0Zp | /tmp/tmp.0aaBqP71mm
            uid=60001(sandbox) | uid=60417(sandbox)
            """)
    void whatChangesByItselfBuysNoReplyAgain(String then, String now) {
        assertThat(replays(then, now, "Done. It will run at 03:00.")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5 Sep 30 23:59 a.txt | 0 Sep 30 23:59 a.txt | Done.
            5 Sep 30 23:59 a.txt | 5 Sep 30 23:59 b.txt | Done.
            23:59 1048576 bytes | 23:59 2097152 bytes | Done.
            23:59 [exit code 0] | 23:59 [exit code 1] | Done.
            saved at 23:59:01 | saved at 00:04:00 | It was saved at 23:59.
            commit 1a2b3c4d5e | commit 9f8e7d6c5b | Revert 1a2b3c4.
            """)
    void anotherResultOrAValueThatTheReplyRepeatsDoes(String then, String now, String said) {
        assertThat(replays(then, now, said)).isFalse();
        assertThat(replays(then, then, said)).isTrue();
    }
}
