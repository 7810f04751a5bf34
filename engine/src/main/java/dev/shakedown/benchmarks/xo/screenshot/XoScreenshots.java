package dev.shakedown.benchmarks.xo.screenshot;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.benchmarks.xo.XoWebAccess;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.WebDriverException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Takes screenshots of what a model left on Xen Orchestra. It never changes a result: whatever goes wrong is a warning. */
public final class XoScreenshots {
    public static final String VM_LIST = "xo_list.png";
    public static final String VM_DETAILS = "vm_details.png";
    public static final String HOST_USAGE = "resources.png";

    private static final Logger LOG = LoggerFactory.getLogger(XoScreenshots.class);

    private final HostMachine host;
    private final ResourcePool browsers =
            new ResourcePool("browser", Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4));
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final @Nullable Programs programs;
    private final @Nullable String problem;

    private record Programs(Path chromium, Path driver) {}

    public XoScreenshots(HostMachine host) {
        this.host = host;
        Optional<Path> chromium = find("SHAKEDOWN_CHROMIUM", "chromium", "chromium-browser", "google-chrome");
        Optional<Path> driver = find("SHAKEDOWN_CHROMEDRIVER", "chromedriver");
        if (chromium.isEmpty() || driver.isEmpty()) {
            String missing = chromium.isEmpty() ? "chromium" : "chromedriver";
            problem = "there will be no screenshots, since " + missing + " was not found; install it, or set SHAKEDOWN_"
                    + missing.toUpperCase(Locale.ROOT) + " to the program";
            programs = null;
        } else {
            problem = null;
            programs = new Programs(chromium.get(), driver.get());
        }
    }

    /** Why there will be none. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** The same solver, which takes screenshots when the model is done, whether it did well or not. */
    public Solver after(Solver solver) {
        return new Solver() {
            @Override
            public Submission solve(Trial trial, Session session) throws InterruptedException {
                Submission submission = solver.solve(trial, session);
                if (programs != null && session instanceof TerraformPlatform.LinkedSession linked) {
                    try {
                        Optional<XoWebAccess> webAccess = XoWebAccess.of(session);
                        if (webAccess.isPresent()) {
                            take(
                                    programs,
                                    trial,
                                    webAccess.get(),
                                    RpcJson.tree(linked.link().observe()));
                        }
                    } catch (IOException | RuntimeException e) {
                        warn(trial, e);
                    }
                }
                return submission;
            }

            @Override
            public int mostTurns(int maxIterations, SolvingStrategy strategy) {
                return solver.mostTurns(maxIterations, strategy);
            }
        };
    }

    private void take(Programs found, Trial trial, XoWebAccess webAccess, JsonNode seen)
            throws IOException, InterruptedException {
        List<JsonNode> vms = seen.path("vms").valueStream().toList();
        Optional<JsonNode> shownVm = vms.stream()
                .filter(vm -> RpcJson.flag(vm, "created") || RpcJson.flag(vm, "changed"))
                .findFirst()
                .or(() -> vms.stream().findFirst());
        try (ResourcePool.Permit permit = browsers.acquire(1, trial.seniority());
                ChromeDriverProcess driver = new ChromeDriverProcess(host, found.driver());
                HeadlessBrowser browser = new HeadlessBrowser(driver, found.chromium(), host.isRoot(), webAccess)) {
            browser.signIn();
            // The host comes first: its name shows that the data has arrived, which an empty list of VMs would not.
            trial.attach(HOST_USAGE, screenshot(browser, "hosts", seen.at("/hosts/0")));
            // Without the empty search, the list hides halted VMs.
            trial.attach(
                    VM_LIST,
                    browser.screenshot(
                            "home?t=VM&s=",
                            vms.stream().map(vm -> RpcJson.text(vm, "name")).toList()));
            if (shownVm.isPresent()) {
                trial.attach(VM_DETAILS, screenshot(browser, "vms", shownVm.get()));
            }
        }
    }

    private static MessagePart.Image screenshot(HeadlessBrowser browser, String kind, JsonNode object)
            throws IOException, InterruptedException {
        return browser.screenshot(
                kind + "/" + RpcJson.text(object, "uuid") + "/general", List.of(RpcJson.text(object, "name")));
    }

    private void warn(Trial trial, Exception failure) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        // Selenium's full message lists the command's parameters, and the token may be one.
        String message =
                failure instanceof WebDriverException selenium ? selenium.getRawMessage() : failure.getMessage();
        String reason = Texts.abridge(String.valueOf(message).strip().replaceAll("\\s+", " "), 400);
        trial.attach("screenshots.log", reason + "\n");
        if (warned.add(failure.getClass().getName())) {
            LOG.warn(
                    "Could not take the screenshots of a trial of {}: {}",
                    trial.task().id(),
                    reason);
        }
    }

    private Optional<Path> find(String variable, String... names) {
        Optional<String> chosen = host.variable(variable);
        if (chosen.isPresent()) {
            return chosen.get().contains("/")
                    ? Optional.of(host.workingFolder().resolve(chosen.get())).filter(Files::isExecutable)
                    : host.program(chosen.get());
        }
        return Stream.of(names).flatMap(name -> host.program(name).stream()).findFirst();
    }
}
