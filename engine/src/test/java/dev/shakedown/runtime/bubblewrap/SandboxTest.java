package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.shell.SandboxEnvironment;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a command can see, and what the engine makes of what it leaves. */
@ExtendWith(VertxExtension.class)
public class SandboxTest {
    private static final Duration AMPLE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private final TestingTrial trial =
            new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of()));
    private Sandbox sandbox;
    private ScratchFolder scratch;
    private SandboxFolder work;

    public static HostMachine host(Path folder) {
        return new HostMachine(
                Map.of("PATH", System.getenv("PATH"), "SHAKEDOWN_HOME", "home", "LAB_KEY", "the-key"), folder);
    }

    @BeforeEach
    void open() throws InterruptedException {
        sandbox = new Sandbox(host(folder), false);
        scratch = sandbox.open(trial);
        work = scratch.folder("work");
    }

    @AfterEach
    void leavesNothing() {
        scratch.close();
        assertThat(work.path().getParent()).doesNotExist();
        assertThat(trial.leases).isEmpty();
    }

    @Test
    void carriesInputOutputAndExitCode() throws Exception {
        MachineSession.Output output = scratch.runScript(
                work,
                "cat /dev/stdin; whoami > /dev/stderr; exit 3 #" + "x".repeat(200_000),
                "é".repeat(100_000),
                AMPLE);

        assertThat(output).isEqualTo(new MachineSession.Output(3, "é".repeat(100_000), "sandbox\n"));
    }

    @Test
    void hasNoPrivilegeAndNoneOfTheEnginesEnvironment() throws Exception {
        assertThat(run("id -u")).isNotEqualTo("0\n");
        assertThat(run("grep ^Cap /proc/self/status").lines())
                .hasSize(5)
                .allMatch(line -> line.endsWith("0000000000000000"));
        assertThat(run("env; cat /proc/*/environ"))
                .contains("HOME=/tmp")
                .doesNotContain("the-key", System.getenv("PATH"));
        assertThat(run("unshare -U true; fallocate -l 1M big")).contains("not permitted", "not supported");
        assertThat(run("touch /x /usr/bin/x /dev/x /etc/x").lines()).hasSize(4);
    }

    @Test
    void seesOnlyProgramsAndLibraries() throws Exception {
        Path library = Path.of("/usr/lib/os-release");
        assumeTrue(Files.isRegularFile(library), library + " is not there to be hidden");
        assertThat(run("ls -d /usr/local /usr/src /usr/share/doc /home /root /etc/shadow " + folder)
                        .lines())
                .hasSize(7)
                .allMatch(line -> line.contains("No such file"));
        assertThat(run("cat " + library)).contains("NAME=");

        sandbox.hide(library);

        assertThat(run("cat " + library)).doesNotContain("NAME=");
    }

    @Test
    void reachesItsBridgeAndNoOtherPort(Vertx vertx) throws Exception {
        try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            PortBridge bridge = scratch.bridge(8080);
            Await.await(vertx.createNetServer()
                    .connectHandler(socket -> socket.end(Buffer.buffer("served\n")))
                    .listen(io.vertx.core.net.SocketAddress.domainSocketAddress(
                            bridge.socket().toString())));
            String script =
                    "for port in 8080 8080 " + other.getLocalPort() + "; do socat -u TCP:127.0.0.1:$port -; done";

            MachineSession.Output output = scratch.run(
                    work, new SandboxCommand(List.of("sh", "-c", script), Map.of(), List.of(), bridge, "", AMPLE));

            assertThat(output.stdout()).isEqualTo("served\nserved\n");
            assertThat(output.stderr()).contains("Connection refused");
        }
    }

    @Test
    void readsOnlyRegularFilesWhateverTheirMode() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "kept");
        run("ln -s " + secret + " link; ln -s " + folder
                + " way; mkfifo pipe; mkdir d; echo hi > d/f; chmod 000 d/f d . /tmp");

        for (String path :
                List.of("link", "way/secret", "pipe", "d", "missing", "../work/link", secret.toString(), "\0")) {
            assertThat(work.read(path)).as(path).isEmpty();
        }
        assertThat(work.read("d/f").orElseThrow()).asString(UTF_8).isEqualTo("hi\n");
        assertThat(run("stat -c %a d")).isEqualTo("0\n");

        work.write(FileTree.ofText(Map.of("link", "new", "way/secret", "new", "pipe", "new")));

        assertThat(run("cat link way/secret pipe")).isEqualTo("newnewnew");
        assertThat(secret).hasContent("kept");
    }

    @Test
    void removesATreeTooDeepToName() {
        assertThatThrownBy(() -> run("n=$(printf %0200d 0); for i in $(seq 50); do mkdir $n && cd $n; done"))
                .isInstanceOf(TrialFault.class)
                .hasMessageContaining("disk");
    }

    @Test
    void aSandboxThatDoesNotStartIsTheEnvironmentsFaultAndCannotBeFaked() throws Exception {
        SandboxCommand unmountable = new SandboxCommand(
                List.of("true"),
                Map.of(),
                List.of(SandboxMount.readOnly(folder.resolve("gone"), "/opt/x")),
                null,
                "",
                AMPLE);

        assertThatThrownBy(() -> scratch.run(work, unmountable))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.SETUP_FAILED));
        assertThat(scratch.runScript(work, "echo 'bwrap: no permission' >&2; exit 1", "", AMPLE)
                        .exitCode())
                .isEqualTo(1);
    }

    @Test
    void theReaperRemovesScratchFoldersOnly() throws Exception {
        ResourceReaper reaper = sandbox.reapers().get("scratch");
        String handle = trial.leases.iterator().next();

        reaper.remove(handle);
        reaper.remove(handle);

        assertThat(Path.of(handle)).doesNotExist();
        assertThatThrownBy(() -> reaper.remove(folder.toString())).hasMessageContaining("not a scratch folder");
    }

    @Test
    void theEnvironmentLaysTheTaskOverTheOneThatItNeeds() throws Exception {
        Environment environment = SandboxEnvironment.read(
                YamlReader.parse("task.yaml", "sandbox", new InputProblems()).orElseThrow(), sandbox);
        TestingTrial later = new TestingTrial(
                task(Map.of("c", "{{name}}"), task(Map.of("a", "given ", "b", "given ", "c", "given "), null)));
        later.variables.put("name", "web");

        try (MachineSession machine = (MachineSession) environment.open(later)) {
            assertThat(machine.run("cat a b c | tee d", "", AMPLE).stdout()).isEqualTo("given solved web");
            assertThat(machine.read("d")).isPresent();
        }
        assertThat(later.leases).isEmpty();
    }

    private static Task task(Map<String, String> files, Task needs) {
        return new Task(
                "tests",
                "example",
                List.of(""),
                List.of(),
                List.of(),
                Map.of(),
                FileTree.ofText(files),
                FileTree.EMPTY,
                needs,
                Environment.NONE,
                new AnswerSolver(),
                List.of(),
                new Solution("reference", FileTree.ofText(Map.of("b", "solved ")), List.of()),
                List.of(),
                () -> new Task.Fingerprint("", ""),
                Task.NO_ENVIRONMENT);
    }

    private String run(String script) throws InterruptedException {
        return scratch.runScript(work, "exec 2>&1; " + script, "", AMPLE).stdout();
    }
}
