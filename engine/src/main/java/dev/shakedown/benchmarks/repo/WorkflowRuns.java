package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Works out what a repository's workflows would do for a task's events, with GitHub's parser and expressions.
 *
 * @param programs those that scripts may call, and that only record the call
 */
record WorkflowRuns(NodePackages packages, Map<String, Object> events, List<String> programs) implements FileValidator {
    private static final List<String> SCRIPTS =
            List.of("main.mjs", "syntax.mjs", "events.mjs", "jobs.mjs", "steps.mjs", "docker.mjs", "calls.mjs");

    /** @param options the environment's */
    static WorkflowRuns read(HostMachine host, Sandbox sandbox, InputNode options) {
        Map<String, Object> events = new TreeMap<>();
        options.get("events").entries().forEach((name, event) -> events.put(name, event(event)));
        List<String> programs = options.get("programs").texts();
        programs.stream()
                .filter(name -> !name.matches("\\w[\\w.+-]*"))
                .forEach(name -> options.get("programs").problem("'" + name + "' is not the name of a program"));
        return new WorkflowRuns(parser(host, sandbox), events, programs);
    }

    static NodePackages parser(HostMachine host, Sandbox sandbox) {
        return new NodePackages(host, sandbox, "workflow-parser", "@actions/workflow-parser");
    }

    private static Map<String, Object> event(InputNode event) {
        event.allow("event", "ref", "number", "actor", "fork", "paths", "failing", "payload");
        String ref = event.get("ref").text().orElse("refs/heads/main");
        if (!ref.matches("refs/(heads|tags)/.+")) {
            event.get("ref").problem("'ref' starts with refs/heads/ or refs/tags/");
        }
        return Map.of(
                "event", event.get("event").required().text().orElse(""),
                "ref", ref,
                "number", event.get("number").integer(1, Integer.MAX_VALUE).orElse(0),
                "actor", event.get("actor").text().orElse("developer"),
                "fork", event.get("fork").flag().orElse(false),
                "paths", event.get("paths").isPresent() ? event.get("paths").texts() : List.of("README.md"),
                "failing", event.get("failing").text().orElse(""),
                "payload", event.get("payload").values());
    }

    @Override
    public String name() {
        return "runs";
    }

    /** With no workflow, each event starts nothing. */
    @Override
    public boolean appliesTo(FileTree files) {
        return true;
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        return Map.of(packages.name(), packages.version());
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        SandboxFolder work = scratch.folder("work");
        work.write(FileTree.ofText(SCRIPTS.stream()
                        .collect(Collectors.toMap(
                                name -> name, name -> JarResources.text(getClass(), "workflows/" + name))))
                .withFolder("repository", files));
        Map<String, Object> request = Map.of(
                "workflows", RepositoryListing.matching(files, WorkflowValidator.WORKFLOW),
                "events", events,
                "programs", programs);
        MachineSession.Output output =
                packages.node().run(scratch, work, List.of("main.mjs", packages.modules()), Json.write(request));
        return output.exitCode() == 0
                ? Report.valid(Json.readObject(output.stdout()))
                : Report.invalid(output.stderr());
    }
}
