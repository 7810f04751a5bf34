package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNull;

import dev.shakedown.benchmarks.repo.ProbeSettings.Probe;
import dev.shakedown.runtime.oci.BaseImages;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.SubmissionFailure;
import dev.shakedown.runtime.oci.SubmittedProject;
import dev.shakedown.runtime.oci.SubmittedProject.Result;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Builds and starts what a commit describes, and puts a task's probes to it. Thread-safe. */
final class ContainerProbes {
    static final String NAME = "containers";
    static final Set<String> FIELDS = Set.of("error", "services", "probes");
    static final String MIRROR = "SHAKEDOWN_IMAGE_MIRROR";

    private static final long PAUSE_MILLIS = 250;

    private final ContainerHost host;
    private final Semaphore turns;
    private final String mirror;
    private final ProbeSettings settings;
    private volatile @Nullable BaseImages bases;
    private volatile @Nullable String problem;

    /**
     * @param turns bounds how many projects of all tasks run at once
     * @param mirror what stands before the name of each image, or nothing
     */
    ContainerProbes(ContainerHost host, Semaphore turns, String mirror, ProbeSettings settings) {
        this.host = host;
        this.turns = turns;
        this.mirror = mirror.isEmpty() || mirror.endsWith("/") ? mirror : mirror + "/";
        this.settings = settings;
    }

    /** Why no project can run here. It is known once {@link #prepare} has tried, since listing suites must pull nothing. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** @return the engine's version and each image's digest; nothing if there is a {@link #problem} */
    Map<String, String> prepare() throws InterruptedException {
        if (bases == null && problem == null) {
            try {
                bases = SubmittedProject.prepare(host, settings.images(), mirror);
            } catch (TrialFault fault) {
                problem = fault.failure().reason();
            }
        }
        BaseImages ready = bases;
        Map<String, String> versions = new TreeMap<>();
        if (ready != null) {
            versions.put("container engine", host.description());
            settings.images().keySet().forEach(name -> versions.put("image " + mirror + name, ready.digest(name)));
        }
        return versions;
    }

    /** @throws TrialFault that skips the trial, if there is a {@link #problem} */
    void require() throws InterruptedException {
        if (prepare().isEmpty()) {
            throw new TrialFault(FailureCause.UNSUPPORTED, problem().orElseThrow());
        }
    }

    /** What checks see if nothing ran. */
    Map<String, Object> notRun(String why) {
        return observation(why, Map.of(), Map.of());
    }

    /** @param projects what the validator {@code compose} found */
    Map<String, Object> observe(FileTree edited, Object projects, Trial trial) throws InterruptedException {
        Map<String, String> added = new HashMap<>();
        settings.files().forEach((path, text) -> added.put(fill(path, trial), fill(text, trial)));
        FileTree files = edited.with(FileTree.ofText(added));
        turns.acquire();
        try (SubmittedProject running = new SubmittedProject(host, requireNonNull(bases), settings.layers(), trial)) {
            JsonNode project =
                    RunnableProject.of(settings, Json.MAPPER.valueToTree(projects), files, trial.variables());
            running.start(project, files);
            Map<String, Result> results = new HashMap<>();
            for (Probe probe : settings.probes()) {
                Result result = probe.appended().isEmpty()
                        ? ask(running, probe, trial)
                        : rebuild(running, project, files, probe, trial);
                results.put(probe.name(), result);
                if (!result.ok() && probe.patience().isPositive()) {
                    break;
                }
            }
            return observation("", running.describe(), results);
        } catch (SubmissionFailure failure) {
            return notRun(String.valueOf(failure.getMessage()));
        } finally {
            turns.release();
        }
    }

    private static Result ask(SubmittedProject running, Probe probe, Trial trial) throws InterruptedException {
        String script = probe.script() == null ? null : fill(probe.script(), trial);
        long deadline = System.nanoTime() + probe.patience().toNanos();
        while (true) {
            boolean last = System.nanoTime() - deadline >= 0;
            Result result = running.run(fill(probe.service(), trial), script);
            if (result.ok() || !result.running() || last) {
                return result;
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    private static Result rebuild(SubmittedProject running, JsonNode project, FileTree files, Probe probe, Trial trial)
            throws InterruptedException {
        Map<String, String> edits = new HashMap<>();
        probe.appended().forEach((name, text) -> {
            String path = fill(name, trial);
            edits.put(path, files.get(path).map(FileTree.Entry::text).orElse("") + fill(text, trial));
        });
        return running.rebuild(
                project,
                files.with(FileTree.ofText(edits)),
                fill(probe.service(), trial),
                fill(requireNonNull(probe.script()), trial));
    }

    private Map<String, Object> observation(String error, Map<String, Object> services, Map<String, Result> results) {
        Map<String, Object> probes = new TreeMap<>();
        Result untried =
                new Result(false, "it was not tried: " + (error.isEmpty() ? "an earlier probe failed" : error), false);
        for (Probe probe : settings.probes()) {
            Result result = results.getOrDefault(probe.name(), untried);
            probes.put(probe.name(), Map.of("ok", result.ok(), "output", result.output()));
        }
        return Map.of("error", error, "services", services, "probes", probes);
    }

    private static String fill(String text, Trial trial) {
        return Placeholders.fill(text, trial.variables());
    }
}
