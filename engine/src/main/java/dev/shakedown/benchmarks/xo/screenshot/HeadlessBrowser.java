package dev.shakedown.benchmarks.xo.screenshot;

import dev.shakedown.benchmarks.xo.XoWebAccess;
import dev.shakedown.spi.MessagePart;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium with an empty profile, which can reach one Xen Orchestra and no other host. */
final class HeadlessBrowser implements AutoCloseable {
    static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    private static final Dimension WINDOW = new Dimension(1920, 1080);
    /** Chromium draws no image with a side of more than 16,384 pixels. */
    private static final int TALLEST_WINDOW = 16_000;

    private static final int ROWS_PER_PAGE = 10_000;
    /** The page may scroll as a whole, or in a part of it. */
    private static final String HIDDEN_HEIGHT = """
        return [...document.querySelectorAll('*')]
            .filter(part => part === document.scrollingElement || /auto|scroll/.test(getComputedStyle(part).overflowY))
            .reduce((most, part) => Math.max(most, part.scrollHeight - part.clientHeight), 0)
        """;

    private static final List<String> FLAGS = List.of(
            "--headless",
            "--window-size=" + WINDOW.width + "," + WINDOW.height,
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    private final XoWebAccess webAccess;
    private final RemoteWebDriver page;
    private String shown = "";

    HeadlessBrowser(ChromeDriverProcess driver, Path chromium, boolean root, XoWebAccess webAccess)
            throws IOException, InterruptedException {
        this.webAccess = webAccess;
        List<String> flags = new ArrayList<>(FLAGS);
        flags.add("--user-data-dir=" + driver.folder().resolve("profile"));
        flags.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE "
                + String.valueOf(webAccess.address().getHost()).replaceAll("[\\[\\]]", ""));
        if (root) {
            // Chromium does not start as root with its sandbox.
            flags.add("--no-sandbox");
        }
        page = new RemoteWebDriver(
                driver.awaitAddress(TIME_LIMIT).toURL(),
                new ImmutableCapabilities(Map.of(
                        "browserName", "chrome",
                        "acceptInsecureCerts", webAccess.insecure(),
                        "timeouts", Map.of("pageLoad", TIME_LIMIT.toMillis()),
                        "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags))),
                /* enableTracing= */ false);
    }

    /** A cookie can be set only from a page of its site, and the sign-in page is the one that needs none. */
    void signIn() {
        page.get(webAccess.address() + "signin");
        page.manage().addCookie(new Cookie("token", webAccess.token(), "/"));
        // Without it, a list shows its first 20 rows.
        page.manage().addCookie(new Cookie("homeItemsPerPage", Integer.toString(ROWS_PER_PAGE), "/"));
    }

    /**
     * A page gets its data over a websocket after it has loaded, so this waits for its text.
     *
     * @param names the page is ready when it shows any of them; with none, when it differs from the page before
     */
    MessagePart.Image screenshot(String route, List<String> names) throws IOException, InterruptedException {
        page.get(webAccess.address() + "v5/#/" + route);
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        for (String text = text(); !isReady(text, names); text = text()) {
            if (!String.valueOf(page.getCurrentUrl()).contains("/v5/")) {
                throw new IOException("Xen Orchestra did not accept the token cookie");
            }
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("a page of Xen Orchestra did not show its data within a minute");
            }
            Thread.sleep(Duration.ofMillis(100));
        }
        shown = text();
        return new MessagePart.Image("image/png", wholePage());
    }

    /** A screenshot holds only what fits in the window, so the window grows for it. */
    private String wholePage() {
        int hidden = page.executeScript(HIDDEN_HEIGHT) instanceof Number pixels ? pixels.intValue() : 0;
        if (hidden == 0) {
            return page.getScreenshotAs(OutputType.BASE64);
        }
        page.manage().window().setSize(new Dimension(WINDOW.width, Math.min(WINDOW.height + hidden, TALLEST_WINDOW)));
        String image = page.getScreenshotAs(OutputType.BASE64);
        page.manage().window().setSize(WINDOW);
        return image;
    }

    @Override
    public void close() {
        page.quit();
    }

    private boolean isReady(String text, List<String> names) {
        return !text.equals(shown)
                && (names.isEmpty()
                        || names.stream().map(HeadlessBrowser::collapseSpaces).anyMatch(text::contains));
    }

    private String text() {
        return collapseSpaces(String.valueOf(page.executeScript("return document.body?.innerText ?? ''")));
    }

    /** A browser shows white space in its own way. */
    private static String collapseSpaces(String text) {
        return text.replaceAll("(?U)\\s+", "");
    }
}
