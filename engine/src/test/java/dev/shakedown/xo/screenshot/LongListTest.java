package dev.shakedown.xo.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.core.Part;
import dev.shakedown.support.Await;
import dev.shakedown.support.Host;
import dev.shakedown.xo.Calls;
import dev.shakedown.xo.Console;
import dev.shakedown.xo.rpc.Account;
import dev.shakedown.xo.rpc.Names;
import dev.shakedown.xo.simulator.Hardware;
import dev.shakedown.xo.simulator.Simulator;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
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
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LongListTest {
    private static final int VMS = 45;
    /** A line of 27 pixels, its padding and its rule. */
    private static final int ROW_HEIGHT = 40;

    @Test
    void theListShowsEveryVm(@TempDir Path folder) throws Exception {
        Host host = new Host(System.getenv(), folder);
        Optional<Path> chromium = host.program("chromium");
        Optional<Path> chromedriver = host.program("chromedriver");
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium or chromedriver is missing");
        Simulator simulator = new Simulator(Hardware.DEFAULT, 1);
        for (int i = 1; i <= VMS; i++) {
            new Calls(simulator).create("vm-" + (100 + i), 1);
        }
        Account account = new Account(Names.USER, Names.PASSWORD);
        Vertx vertx = Vertx.vertx();
        int port = simulator
                .server(vertx, new HttpServerOptions(), account)
                .listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
        Console console = new Console(URI.create("http://127.0.0.1:" + port + "/"), account.newToken(), true, false);

        try (Driver driver = new Driver(host, chromedriver.get());
                Browser browser = new Browser(driver, chromium.get(), host.isRoot(), console)) {
            browser.signIn();
            assertThat(height(browser.photograph("home?t=VM&s=", List.of("vm-" + (100 + VMS)))))
                    .isGreaterThan(VMS * ROW_HEIGHT);
            assertThat(height(browser.photograph("home?t=host", List.of("xcp-01"))))
                    .isLessThanOrEqualTo(1080);
        } finally {
            Await.awaitUninterruptibly(vertx.close());
        }
    }

    private static int height(Part.Image image) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(image.base64())))
                .getHeight();
    }
}
