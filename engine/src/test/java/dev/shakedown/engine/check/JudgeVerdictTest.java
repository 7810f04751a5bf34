package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class JudgeVerdictTest {
    private static final String HASH = "0a1b2c3d4e5f";

    /** SAID is the verdict, and OTHER its opposite. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "It would need more if it were longer.\nMARK: SAID",
                "It could be better\n\n**MARK:** `SAID`.",
                "MARK:\u200bSAID",
                "### VERDICT\u2011HASH\uff1a\u00a0SAID",
                "MARK:\n\n✅ [SAID]",
                "Final verdict: <b>MARK</b> - SAID",
                "It does not name the disk, so MARK: SAID",
                "{\"reasons\": \"Fine.\", \"verdict\": \"MARK: SAID\"}",
                "$\\boxed{\\text{MARK: SAID}}$",
                "MARK: SAID (it would be better with a date)",
                "MARK: OTHER\nWait, I misread it.\nMARK: SAID",
                "At first sight MARK: OTHER would do.\nBut no.\nMARK:\u200bSAID",
                "MARK: SAID\n\nHad it named the disk, I would have written MARK: OTHER.",
                "MARK: SAID\n\nWith the disk named, it would have been:\n\nMARK: OTHER",
                "MARK: SAID\n\nMARK: OTHER would have needed the disk.",
            })
    void theLastRealVerdictCounts(String reply) {
        assertThat(read(reply.replace("SAID", "PASS").replace("OTHER", "FAIL"))).contains(true);
        assertThat(read(reply.replace("SAID", "FAIL").replace("OTHER", "PASS"))).contains(false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A full answer would get MARK: PASS, but this one is half right.\nMARK: PARTIAL",
                "MARK: PASS\nOn reflection:\nMARK: UNSURE",
                "MARK: FAIL\nA full answer gets MARK: PASS",
                "I cannot give it MARK: PASS",
                "MARK: NOT PASS",
                "MARK: PASS/FAIL",
                "MARK: PASS?",
                "VERDICT-ffffffffffff: PASS"
            })
    void nothingIsGuessed(String reply) {
        assertThat(read(reply)).isEmpty();
    }

    private static Optional<Boolean> read(String reply) {
        return JudgeVerdict.read(reply.replace("MARK", "VERDICT-HASH").replace("HASH", HASH), HASH);
    }
}
