package dev.shakedown.benchmarks.kubernetes;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.TaskFingerprinter;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One folder of k8s-ai-bench. Its scripts run unchanged, in a copy of the folder that the contestant cannot see. */
record K8sAiBenchTask(InputNode settings, FileTree files) {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(10);
    /** Its tasks were written for a cluster that can pull anything. One names a database, and only lists the image. */
    private static final List<PodImage> IMAGES =
            List.of(new PodImage("mysql:8.0.36", "busybox", List.of("sleep", "86400"), Map.of(), "", Map.of()));

    Task toTask(String suite, String id, ClusterHost host) {
        List<String> prompts = settings.get("script").required().list().stream()
                .map(this::prompt)
                .toList();
        Duration timeout = settings.get("timeout").duration().orElse(USUAL_TIMEOUT);
        // A task about a Gatekeeper constraint only asks which objects break it.
        boolean withNode = files.get("constraint.yaml").isEmpty();
        String setup = command("setup").orElse("");
        Optional<String> verifier = command("verifier");
        List<Expectation> expectations = expectations();
        if (verifier.isEmpty() && expectations.isEmpty()) {
            settings.problem("the task has neither 'verifier' nor 'expect'");
        }
        String hash = TaskFingerprinter.of(files);
        return new Task(
                suite,
                id,
                List.of(String.join("\n\n", prompts)),
                List.of(),
                settings.get("difficulty").text().stream().toList(),
                Map.of(),
                FileTree.EMPTY,
                files,
                null,
                new KubernetesEnvironment(
                        host,
                        new GuestOptions(setup, KubernetesEnvironment.COMMAND_TIMEOUT, List.of(), List.of()),
                        withNode,
                        withNode ? IMAGES : List.of()),
                ToolLoopSolver.DEFAULT.within(timeout),
                List.of(new Criterion("verified", true, new Verification(verifier, expectations, timeout), hash)),
                null,
                List.of(),
                () -> new Task.Fingerprint(hash, hash),
                KubernetesPlugin.KIND);
    }

    private String prompt(InputNode step) {
        InputNode file = step.get("promptFile");
        return file.isPresent()
                ? named(file).flatMap(files::get).map(FileTree.Entry::text).orElse("")
                : step.get("prompt").required().text().orElse("");
    }

    private Optional<String> command(String key) {
        return named(settings.get(key)).map(name -> {
            String script = "\"$HIDDEN\"/" + Texts.shellWord(name);
            return "cd \"$HIDDEN\" && export KUBECONFIG=~/.kube/config && chmod +x " + script + " && " + script;
        });
    }

    private Optional<String> named(InputNode node) {
        Optional<String> name = node.text().map(path -> path.replaceFirst("^\\./", ""));
        name.filter(path -> files.get(path).isEmpty()).ifPresent(path -> node.problem("there is no file " + path));
        return name;
    }

    private List<Expectation> expectations() {
        List<Expectation> all = new ArrayList<>();
        for (InputNode expectation : settings.get("expect").list()) {
            expectation.allow("contains", "notContains").entries().forEach((key, node) -> {
                try {
                    all.add(new Expectation(
                            Pattern.compile(node.required().text().orElse("")), key.equals("contains")));
                } catch (PatternSyntaxException e) {
                    node.problem("'" + key + "' is no regular expression: " + e.getDescription());
                }
            });
        }
        return all;
    }

    private record Expectation(Pattern pattern, boolean wanted) {}

    /** As in k8s-ai-bench, either the verifier or the expectations are enough. */
    private record Verification(Optional<String> verifier, List<Expectation> expectations, Duration timeout)
            implements Check {
        @Override
        public CheckVerdict check(Evidence evidence) throws InterruptedException {
            List<String> faults = new ArrayList<>();
            for (Expectation each : expectations) {
                if (each.pattern.matcher(evidence.answer()).find() != each.wanted) {
                    faults.add(
                            "expected the answer " + (each.wanted ? "" : "not ") + "to match '" + each.pattern + "'");
                }
            }
            if (!expectations.isEmpty() && faults.isEmpty()) {
                return CheckVerdict.pass("the answer is as expected");
            }
            if (verifier.isPresent()) {
                MachineSession.Output output =
                        ((MachineSession) evidence.session()).runCheck(verifier.get(), "", timeout);
                if (output.exitCode() == 0) {
                    return CheckVerdict.pass("the verifier passed");
                }
                faults.add("the verifier exited with " + output.exitCode() + ": "
                        + Texts.abridge((output.stdout() + output.stderr()).strip(), 800));
            }
            return CheckVerdict.fail(String.join("; ", faults));
        }

        @Override
        public boolean live() {
            return verifier.isPresent();
        }

        @Override
        public boolean readsOnlyAnswer() {
            return verifier.isEmpty();
        }
    }
}
