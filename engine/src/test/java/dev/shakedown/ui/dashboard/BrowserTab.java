package dev.shakedown.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.xo.screenshot.ChromeDriverProcess;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpMethod;

/** A tab of a headless Chromium that can reach only loopback. Each step waits until the page allows it. */
final class BrowserTab implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final ChromeDriverProcess driver;
    private final Remote page;

    private interface Step {
        void take();
    }

    private static final class Remote extends RemoteWebDriver {
        Remote(HttpCommandExecutor executor, ImmutableCapabilities capabilities) {
            super(executor, capabilities);
        }

        void devTools(String command, Map<String, ?> parameters) {
            execute("devTools", Map.of("cmd", command, "params", parameters));
        }
    }

    BrowserTab() throws IOException, InterruptedException {
        HostMachine host = new HostMachine(System.getenv(), Path.of("").toAbsolutePath());
        Optional<Path> chromium = Stream.of("chromium", "chromium-browser", "google-chrome")
                .flatMap(name -> host.program(name).stream())
                .findFirst();
        Optional<Path> program = host.program("chromedriver");
        assumeTrue(chromium.isPresent() && program.isPresent(), "Chromium and ChromeDriver are not installed");
        driver = new ChromeDriverProcess(host, program.orElseThrow());
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--force-prefers-reduced-motion",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + driver.folder().resolve("profile")));
        if (host.isRoot()) {
            flags.add("--no-sandbox");
        }
        URL address = driver.awaitAddress(PATIENCE).toURL();
        page = new Remote(
                new HttpCommandExecutor(
                        HttpClient.Factory.createDefault().createClient(address),
                        Map.of("devTools", new CommandInfo("/session/:sessionId/goog/cdp/execute", HttpMethod.POST)),
                        address),
                new ImmutableCapabilities(Map.of(
                        "browserName", "chrome",
                        "goog:loggingPrefs", Map.of("browser", "SEVERE"),
                        "goog:chromeOptions",
                                Map.of("binary", chromium.orElseThrow().toString(), "args", flags))));
        page.manage().timeouts().scriptTimeout(PATIENCE);
        page.manage().window().setSize(new Dimension(1300, 1100));
    }

    void open(String url) {
        page.get(url);
    }

    RemoteWebDriver browser() {
        return page;
    }

    /** Sets the width of the page, and the theme that the system prefers. */
    void emulate(int width, String theme) {
        page.devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        page.devTools(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    /** Waits until what a selector matches shows all these texts, with any white space as one space. */
    void shows(String selector, String... texts) {
        retry(() -> assertThat(String.join(" | ", texts(selector))).as(selector).contains(texts));
    }

    void counts(String selector, int expected) {
        retry(() -> assertThat(texts(selector)).as(selector).hasSize(expected));
    }

    /** Waits until a JavaScript expression has this value. */
    void holds(String expression, Object expected) {
        retry(() -> assertThat(evaluate(expression)).as(expression).isEqualTo(expected));
    }

    Object evaluate(String expression) {
        return page.executeScript("return (async () => " + expression + ")()");
    }

    /** Clicks the first enabled match whose text holds this. */
    void click(String selector, String text) {
        retry(() -> {
            Object found = page.executeScript(
                    "return [...document.querySelectorAll(arguments[0])]"
                            + ".find((one) => one.innerText.includes(arguments[1]) && one.ariaDisabled !== 'true')",
                    selector,
                    text);
            assertThat(found).as("%s with '%s'", selector, text).isNotNull();
            ((WebElement) found).click();
        });
    }

    void fill(String selector, String text) {
        retry(() -> {
            WebElement field = page.findElement(By.cssSelector(selector));
            field.clear();
            field.sendKeys(text);
        });
    }

    /** Types wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(page).sendKeys(keys).perform();
    }

    /** Uncaught errors and breaches of the content security policy, since the last call. */
    List<String> complaints() {
        return page.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches("(?s).*/api/v1/.*(Failed to load resource|failed:).*"))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (driver) {
            page.quit();
        }
    }

    private List<String> texts(String selector) {
        Object found = page.executeScript(
                "return [...document.querySelectorAll(arguments[0])]"
                        + ".map((one) => one.innerText?.replace(/\\s+/g, ' ').trim() ?? '')",
                selector);
        return ((List<?>) found).stream().map(String::valueOf).toList();
    }

    private void retry(Step step) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                step.take();
                return;
            } catch (AssertionError | WebDriverException e) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError(e.getMessage() + "\nThe page: " + texts("body") + "\n" + complaints(), e);
                }
            }
            try {
                Thread.sleep(40);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError(e);
            }
        }
    }
}
