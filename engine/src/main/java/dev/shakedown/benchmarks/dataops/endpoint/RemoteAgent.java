package dev.shakedown.benchmarks.dataops.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.benchmarks.dataops.DataOpsObserver;
import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.benchmarks.dataops.StandInSites;
import dev.shakedown.benchmarks.dataops.data.GeneratedData;
import dev.shakedown.benchmarks.dataops.data.InstallScript;
import dev.shakedown.benchmarks.dataops.data.SitePage;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import io.vertx.core.Vertx;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An agent that is already running somewhere. It is asked to write the trial's data itself, and is seen only through
 * {@code GET /read}.
 */
final class RemoteAgent implements AgentSession {
    private static final String SEED = JarResources.text(RemoteAgent.class, "seed.txt");
    private static final String SCRIPT = "/seed/datagen.py";
    private static final Pattern DATA = Pattern.compile("(?<![\\w./-])" + DataOpsOptions.DATA + "(?![\\w-])");

    private final AgentSettings settings;
    private final DataOpsOptions options;
    private final Trial trial;

    /** The agent deletes nothing, so each trial has a new folder, where no earlier result can pass for its own. */
    private final String root =
            DataOpsOptions.DATA + "/trial-" + UUID.randomUUID().toString().substring(0, 8);

    private final StandInSites sites;
    private final AgentClient client;
    private GeneratedData generated;

    private RemoteAgent(AgentSettings settings, URI url, DataOpsOptions options, Trial trial, Vertx vertx) {
        this.settings = settings;
        this.options = options;
        this.trial = trial;
        generated = GeneratedData.make(options.data(), trial);
        Map<String, SitePage> pages = options.pages(generated, trial, root);
        pages.put(SCRIPT, InstallScript.of(options.given(generated), root));
        sites = StandInSites.start(
                vertx, pages, settings.site().listen(), settings.site().port());
        client = new AgentClient(vertx, url, settings.timeout(), FailureCause.UNAVAILABLE);
    }

    static RemoteAgent open(AgentSettings settings, URI url, DataOpsOptions options, Trial trial, Vertx vertx)
            throws InterruptedException {
        RemoteAgent agent = new RemoteAgent(settings, url, options, trial, vertx);
        try {
            agent.prepare();
            return agent;
        } catch (RuntimeException | InterruptedException e) {
            agent.close();
            // The task has not been put to the agent yet, so the agent has not failed it.
            if (e instanceof TrialFault fault && fault.failure().blame() == Blame.MODEL) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "the data could not be seeded: " + fault.failure().reason());
            }
            throw e;
        }
    }

    @Override
    public DataOpsOptions options() {
        return options;
    }

    @Override
    public String localize(String prompt) {
        return DATA.matcher(prompt)
                .replaceAll(root)
                .replace(StandInSites.HOST, settings.site().authority(sites.port()));
    }

    @Override
    public AgentClient.Response post(String task) throws InterruptedException {
        return client.run(task);
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        Map<String, Object> observation = DataOpsObserver.observe(
                options,
                trial,
                generated,
                this::read,
                request -> client.get(request).content());
        if (observation.get("missing") instanceof List<?> missing && !missing.isEmpty()) {
            throw new TrialFault(
                    FailureCause.FORBIDDEN_ACTION,
                    missing.stream()
                            .map(path -> root + "/" + path + " was removed or emptied")
                            .collect(Collectors.joining("; ")));
        }
        return observation;
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return client.read(root + "/" + path).content();
    }

    @Override
    public Optional<String> withoutShell() {
        return Optional.of("no command can run on the files of an agent that is given by its URL");
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) {
        throw new TrialFault(FailureCause.UNSUPPORTED, withoutShell().orElseThrow());
    }

    @Override
    public void close() {
        try (sites) {
            client.close();
        }
    }

    private void prepare() throws InterruptedException {
        for (String request : options.requests(trial)) {
            if (client.get(request).status() == 200) {
                throw new TrialFault(
                        FailureCause.UNSUPPORTED,
                        "the agent already serves " + request
                                + ", so that would prove nothing; reset it, or use another --seed");
            }
        }
        // Even with no files to give, this makes the folder that the prompt names.
        if (options.installer() == null) {
            seed();
        }
    }

    /** The API promises only text, so a binary file that does not come back whole is left out of the checks. */
    private void seed() throws InterruptedException {
        String task = localize(Placeholders.fill(SEED, Map.of("script", "http://" + StandInSites.HOST + SCRIPT)));
        AgentClient.Response response = client.run(task);
        trial.attach("seeding.txt", task + "\n\n" + response.status() + " " + Texts.abridge(response.text(), 2_000));
        if (read("owner.txt").isEmpty()) {
            throw unseeded(
                    sites.requestLog().isEmpty()
                            ? "it answered " + response.status() + " and never fetched the script; can it reach "
                                    + settings.site().authority(sites.port()) + "?"
                            : "it fetched the script and answered " + response.status()
                                    + ", but /read does not find the files");
        }
        SortedMap<String, FileTree.Entry> verified = new TreeMap<>();
        for (Map.Entry<String, FileTree.Entry> file :
                generated.files().entries().entrySet()) {
            byte[] content = file.getValue().content();
            if (Arrays.equals(read(file.getKey()).orElse(null), content)) {
                verified.put(file.getKey(), file.getValue());
            } else if (Arrays.equals(file.getValue().text().getBytes(UTF_8), content)) {
                throw unseeded("/read does not give " + root + "/" + file.getKey() + " as the script wrote it");
            }
        }
        generated = new GeneratedData(new FileTree(verified), generated.pages(), generated.facts());
    }

    private static TrialFault unseeded(String reason) {
        return new TrialFault(FailureCause.SETUP_FAILED, "the agent did not seed the data: " + reason);
    }
}
