package dev.shakedown.ui.cli;

import dev.shakedown.app.Application;
import dev.shakedown.app.Installation;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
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
        HostMachine host = new HostMachine(Map.of("XDG_CONFIG_HOME", folder.toString()), folder);
        LogConfigurator.sendTo(err::println);
        try (Application application = new Application(
                new Installation(TestingCli.CHECKOUT), host, new Secrets(), null, TrialSettings.USUAL, err::println)) {
            application.vertx().get().setTimer(1, unused -> {
                throw new ArithmeticException();
            });
            Eventually.holds(() -> said.toString().contains("a bug in Shakedown")
                    && said.toString().contains("ArithmeticException"));
        } finally {
            LogConfigurator.sendTo(System.err::println);
        }
    }
}
