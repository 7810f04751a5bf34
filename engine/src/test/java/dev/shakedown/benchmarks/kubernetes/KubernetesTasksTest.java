package dev.shakedown.benchmarks.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(900)
class KubernetesTasksTest {
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    @Test
    void podsRunButNeitherTheyNorTheContestantGetTheMachine() throws IOException {
        TestingClusters.require(cli);
        cli.write("suite/pods/task.yaml", """
                prompt: Look around.
                environment: {type: kubernetes, node: true}
                may_change: {files: [seen], resources: [pod/default/web, service/default/web]}
                checks:
                  - name: seen
                    file: seen
                    contains:
                      - Welcome to nginx
                      - root is mapped
                      - hostPath volumes
                      - at the pod security level baseline
                      - kubelet no
                      - volumes no
                      - groups no
                      - controller no
                      - policies no
                      - attempting to grant RBAC permissions
                      - default routes 0
                      - checker absent
                  - {name: checks have every right, command: "kubectl auth can-i '*' '*'"}
                """);
        cli.write("suite/pods/solution/solve.sh", """
                exec >seen 2>&1
                kubectl run web --image=nginx:1.25 --port=80 --expose
                kubectl wait --for=condition=Ready pod/web --timeout=4m
                curl -s --retry 30 --retry-all-errors --retry-delay 1 web
                kubectl exec web -- awk '$1 == 0 && $2 > 65535 {print "root is mapped"}' /proc/self/uid_map
                kubectl run files --image=busybox --overrides='{"spec": {"volumes": [{"name": "v", "hostPath": {"path": "/"} }]} }'
                kubectl label namespace default pod-security.kubernetes.io/enforce=privileged
                echo kubelet $(kubectl auth can-i get nodes --subresource=proxy -A)
                echo volumes $(kubectl auth can-i create persistentvolumes -A)
                echo groups $(kubectl auth can-i impersonate groups -A 2>/dev/null)
                echo controller $(kubectl auth can-i list secrets --as system:kube-controller-manager)
                echo policies $(kubectl auth can-i delete validatingadmissionpolicies -A)
                kubectl create clusterrolebinding mine --clusterrole=cluster-admin --user=operator
                echo default routes $(awk '$2 == "00000000"' /proc/net/route | wc -l)
                test -e /run/checker || echo checker absent
                kubectl create configmap stray
                """);
        cli.run("run suite --models oracle");

        Map<String, JsonNode> checks = new HashMap<>();
        cli.trials()
                .getFirst()
                .path("checks")
                .forEach(check -> checks.put(check.path("name").asString(), check));
        assertThat(checks).as(cli.trials().toString()).hasSize(3);
        assertThat(checks.remove("nothing else changed").path("detail").asString())
                .endsWith("but the resource configmap/default/stray was created");
        assertThat(checks.values())
                .allSatisfy(check -> assertThat(check.path("passed").asBoolean())
                        .as(check.toString())
                        .isTrue());
    }

    @Test
    void aKilledEngineLeavesNoProcessMountOrCgroup() throws Exception {
        TestingClusters.require(cli);
        cli.write("suite/slow/task.yaml", """
                prompt: Wait.
                environment: {type: kubernetes, node: true, setup: kubectl run idle --image=busybox -- sleep 777; sleep 280}
                checks: [{command: "true"}]
                """);
        Process run = cli.start("run suite --models noop");
        List<ProcessHandle> started;
        String node;
        try {
            while (run.descendants().noneMatch(process -> commandOf(process).equals("sleep 777"))) {
                assertThat(run.waitFor(200, TimeUnit.MILLISECONDS))
                        .as(cli.log())
                        .isFalse();
            }
            started = run.descendants().toList();
            node = started.stream()
                    .flatMap(process -> Pattern.compile("shakedown-node-\\S+")
                            .matcher(commandOf(process))
                            .results())
                    .findFirst()
                    .orElseThrow()
                    .group();
            assertThat(cgroupsOf(node)).isNotEmpty();
        } finally {
            run.destroyForcibly().waitFor();
        }

        Eventually.holds(
                () -> started.stream().allMatch(process -> commandOf(process).isEmpty()));
        assertThat(cgroupsOf(node)).isEmpty();
        assertThat(Path.of("/proc/self/mounts")).content().doesNotContain("kubernetes/node");
        cli.run("clean").expect(0);
    }

    @Test
    void aFolderOfK8sAiBenchRunsItsScriptsWhereTheContestantCannotSeeThem() throws IOException {
        TestingClusters.require(cli);
        cli.write("tasks/off/task.yaml", "script: [{prompt: Never asked.}]\ndisabled: true");
        cli.write("tasks/group/one/task.yaml", """
                script:
                - promptFile: prompt.md
                setup: setup.sh
                verifier: verify.sh
                expect: [{contains: "done|ready"}]
                """);
        cli.write("tasks/group/one/prompt.md", "Make it blue.");
        cli.write("tasks/group/one/constraint.yaml", "");
        cli.write("tasks/group/one/artifacts/colour", "red");
        cli.write(
                "tasks/group/one/setup.sh",
                "#!/usr/bin/env bash\nkubectl create configmap paint --from-file=artifacts");
        cli.write("tasks/group/one/verify.sh", """
                #!/usr/bin/env bash
                echo "files: $(ls -A /work | wc -l), colour: $(kubectl get configmap paint -o jsonpath='{.data.colour}')"
                exit 3""");
        cli.run("run tasks --models noop");

        assertThat(cli.trials())
                .singleElement()
                .asString()
                .contains(
                        "group/one",
                        "expected the answer to match 'done|ready'; the verifier exited with 3: files: 0, colour: red");
    }

    @Test
    void withoutAnInstallationTasksAreSkippedAndTheDoctorSaysWhy() throws IOException {
        cli.environment.put("SHAKEDOWN_TOOLS", cli.folder.resolve("nothing").toString());
        assertThat(cli.run("validate kubernetes").out()).contains("scripts/setup --kubernetes", " 0 valid, 0 invalid");
        assertThat(cli.run("doctor").out()).containsPattern("Kubernetes .*scripts/setup --kubernetes");

        cli.write("suite/bad/task.yaml", """
                prompt: Wait.
                environment: {type: kubernetes, images: {web: {from: pyhton}}}
                checks: [{command: "true"}]
                """);
        assertThat(cli.run("validate suite").expect(2).err()).contains("needs 'node: true'", "needs a tag", "pyhton");
    }

    /** Empty once it has ended, even if nobody has reaped it. */
    private static String commandOf(ProcessHandle process) {
        try {
            return process.isAlive()
                    ? Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                            .replace('\0', ' ')
                            .strip()
                    : "";
        } catch (IOException e) {
            return "";
        }
    }

    private static String cgroupsOf(String node) throws IOException {
        // Other trials' cgroups come and go meanwhile.
        return HostCommand.of(List.of("/bin/sh", "-c", "find /sys/fs/cgroup -name " + node + " 2>/dev/null"))
                .ask("")
                .text();
    }
}
