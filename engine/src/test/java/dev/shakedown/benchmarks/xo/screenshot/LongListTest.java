package dev.shakedown.benchmarks.xo.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.xo.XoCalls;
import dev.shakedown.benchmarks.xo.XoWebAccess;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.util.HostMachine;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.junit5.VertxExtension;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@ExtendWith(VertxExtension.class)
class LongListTest {
    private static final int VMS = 45;
    /** A line of 27 pixels, its padding and its rule. */
    private static final int ROW_HEIGHT = 40;

    @Test
    void theListShowsEveryVm(Vertx vertx, @TempDir Path folder) throws Exception {
        HostMachine host = new HostMachine(System.getenv(), folder);
        Optional<Path> chromium = host.program("chromium");
        Optional<Path> chromedriver = host.program("chromedriver");
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium or chromedriver is missing");
        XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
        for (int i = 1; i <= VMS; i++) {
            new XoCalls(simulator).create("vm-" + (100 + i), 1);
        }
        XoAccount account = new XoAccount(XoNames.USER, XoNames.PASSWORD);
        int port = simulator
                .server(vertx, new HttpServerOptions(), account)
                .listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
        XoWebAccess webAccess =
                new XoWebAccess(URI.create("http://127.0.0.1:" + port + "/"), account.newToken(), true, false);

        try (ChromeDriverProcess driver = new ChromeDriverProcess(host, chromedriver.get());
                HeadlessBrowser browser = new HeadlessBrowser(driver, chromium.get(), host.isRoot(), webAccess)) {
            browser.signIn();
            assertThat(height(browser.screenshot("home?t=VM&s=", List.of("vm-" + (100 + VMS)))))
                    .isGreaterThan(VMS * ROW_HEIGHT);
            assertThat(height(browser.screenshot("home?t=host", List.of("xcp-01"))))
                    .isLessThanOrEqualTo(1080);
        }
    }

    private static int height(MessagePart.Image image) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(image.base64())))
                .getHeight();
    }
}
