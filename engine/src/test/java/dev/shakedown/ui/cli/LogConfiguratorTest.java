package dev.shakedown.ui.cli;

import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class LogConfiguratorTest {
    @Test
    void whatATimerThrowsIsSaid(@TempDir Path folder) throws Exception {
        StringWriter said = new StringWriter();
        PrintWriter err = new PrintWriter(said);
        Invocation invocation = new Invocation(
                Map.of("XDG_CONFIG_HOME", folder.toString()),
                folder,
                TestingCli.CHECKOUT,
                err,
                err,
                false,
                null,
                new InterruptRouter());
        Secrets secrets = new Secrets();
        LogConfigurator.sendTo(err::println);
        try (Wiring wiring = new Wiring(invocation, new StandardError(err, secrets), secrets, null)) {
            wiring.vertx().setTimer(1, unused -> {
                throw new ArithmeticException();
            });
            Eventually.holds(() -> said.toString().contains("a bug in Shakedown")
                    && said.toString().contains("ArithmeticException"));
        } finally {
            LogConfigurator.sendTo(System.err::println);
        }
    }
}
