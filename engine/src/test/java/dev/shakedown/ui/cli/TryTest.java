package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.testing.Eventually;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class TryTest {
    private final List<String> started = new ArrayList<>();
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.environment.put(
                "TMPDIR", Files.createDirectory(folder.resolve("scratch")).toString());
        cli.write("note/task.yaml", """
                prompt: Write {{number}} to the file note.
                variables: {number: {integer: [100000, 999999]}}
                environment: sandbox
                solver: {type: agent, max_turns: 2}
                checks: [{name: secret check, file: note, contains: "{{number}}"}]
                """);
        cli.write("capital/task.yaml", "prompt: The capital of France?\nchecks: [{contains: Paris}]\n");
    }

    @AfterEach
    void tearDown() {
        started.forEach(id -> cli.run("try " + id + " --abandon"));
    }

    /** The id, and then the other lines. */
    private List<String> start(String arguments) {
        List<String> lines =
                cli.run("try " + arguments + " --start").expect(0).out().lines().toList();
        started.add(lines.getFirst());
        return lines;
    }

    /** Tabs stand for spaces, at which the line is split. */
    private TestingCli.Result exec(String id, String command) {
        return cli.run("try " + id + " --exec " + command.replace(' ', '\t'));
    }

    private static String number(String prompt) {
        return prompt.replaceAll("(?s).*Write (\\d+) to.*", "$1");
    }

    private List<Path> leftovers() throws IOException {
        try (Stream<Path> sockets = Files.list(cli.folder.resolve("home/tries"));
                Stream<Path> folders = Files.list(cli.folder.resolve("scratch"))) {
            return Stream.concat(sockets, folders).toList();
        }
    }

    @Test
    void aScriptDrivesTwoTriesAtOnceAndSeesNoCheckBeforeTheGrade() throws Exception {
        List<String> first = start("note");
        List<String> second = start("note --repeat 2");
        String id = first.getFirst();
        assertThat(first.get(2)).startsWith("Write ").isNotEqualTo(second.get(2));
        assertThat(first).noneMatch(line -> line.contains("secret"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cli.folder.resolve("home/tries"))))
                .isEqualTo("rwx------");

        exec(id, "kept=" + number(first.get(2))).expect(0);
        assertThat(exec(id, "echo [exit code 0]; (exit 7)").expect(7).out()).isEqualTo("[exit code 0]\n");
        exec(id, "echo $kept >note").expect(0);
        exec(second.getFirst(), "test -e note").expect(1);
        assertThat(cli.run("try " + id + " --call shel").expect(125).err()).contains("no tool 'shel'");

        assertThat(cli.run("try " + id + " --finish").expect(0).out()).contains("pass  secret check", "passed");
        assertThat(cli.run("try " + second.getFirst() + " --finish").expect(1).out())
                .contains("failed (model, wrong_result)");
        assertThat(exec(id, "true").expect(125).err()).contains("is not open");
        assertThat(leftovers()).isEmpty();
        assertThat(cli.run("clean").expect(0).out()).contains("Nothing was left");
    }

    @Test
    void abandoningDoesNotWaitForACommand() throws Exception {
        String id = start("note").getFirst();
        CompletableFuture<TestingCli.Result> waiting = CompletableFuture.supplyAsync(() -> exec(id, "sleep 4321"));
        Eventually.holds(() -> ProcessHandle.allProcesses()
                .anyMatch(process -> process.info().commandLine().orElse("").endsWith("sleep 4321")));
        cli.run("try " + id + " --abandon").expect(0);
        waiting.get().expect(125);
        assertThat(leftovers()).isEmpty();
    }

    @Test
    void aForgottenTryEndsAndAKilledOneIsCleanedUp() throws Exception {
        cli.environment.put(
                "SHAKEDOWN_HOME",
                cli.folder.resolve("deep".repeat(30) + "/home").toString());
        Path tries = cli.folder.resolve("deep".repeat(30) + "/home/tries");
        String forgotten = start("capital --idle 1ms").getFirst();
        Eventually.holds(() -> !Files.exists(tries.resolve(forgotten)));

        cli.environment.put("SHAKEDOWN_HOME", cli.folder.resolve("home").toString());
        String id = start("note --seed 4321").getFirst();
        cli.run("clean").expect(0);
        exec(id, "true").expect(0);
        ProcessHandle holder = ProcessHandle.current()
                .children()
                .filter(child -> commandLine(child).contains("4321\0--start"))
                .findFirst()
                .orElseThrow();
        holder.destroyForcibly();
        holder.onExit().get();
        assertThat(leftovers()).hasSize(2);
        Eventually.holds(() -> cli.run("clean").expect(0).out().contains("Removed 2"));
        assertThat(leftovers()).isEmpty();
    }

    private static String commandLine(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
        } catch (IOException gone) {
            return "";
        }
    }

    @Test
    void aPersonMeetsTheValuesOfASweepAndWorksLineByLine() throws Exception {
        cli.run("run note --models noop --seed 5 --repeats 2").expect(0);
        String number = number(cli.run("show latest note:noop:2").expect(0).out());
        cli.typed = "false\ncd /tmp\ncd -\necho " + number + " >note\nexit\n\n";
        assertThat(cli.run("try note --plain --seed 5 --repeat 2").expect(0).err())
                .contains("[exit code 1]");
        cli.typed = "";
        assertThat(cli.run("try note --plain").expect(1).out()).contains("no_answer");
    }

    @Test
    void aPersonHasARealTerminalWhoseBackgroundLastsForTheChecks() throws Exception {
        assumeTrue(
                new HostMachine(System.getenv(), cli.folder).program("script").isPresent(), "script is missing");
        cli.write("busy/task.yaml", """
                prompt: Keep touching the file beat.
                environment: sandbox
                checks: [{command: "rm beat; until test -e beat; do sleep 0.1; done"}]
                """);
        cli.environment.put("JDK_JAVA_OPTIONS", "-Dshakedown.interactive=true");
        Process process = cli.start(
                List.of("bash", "-c", "SHELL=$BASH exec script -qec \"${*@Q}\" /dev/null", "bash"), "try busy");
        try {
            Eventually.holds(() -> cli.log().contains("Type exit"));
            type(process, "test -t 0 && touch beat && { while echo; do touch beat; sleep 0.1; done & }; exit\n");
            Eventually.holds(() -> cli.log().contains("Type your answer"));
            type(process, "\n");
            assertThat(process.waitFor()).as(cli.log()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static void type(Process process, String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    @Test
    void aReplyIsTypedOrComesFromAFile() throws Exception {
        cli.write("reply.txt", "Paris\n");
        cli.run("try capital --answer-file reply.txt").expect(0);
        cli.run("try capital --answer Lyon").expect(1);
        assertThat(cli.run("try capital").expect(2).err()).contains("no terminal");
        cli.typed = "@missing.txt\n@reply.txt\n";
        assertThat(cli.run("try capital").expect(0).err()).contains("missing.txt");
        cli.typed = "It is\n\nParis";
        assertThat(cli.run("try capital").expect(0).out()).startsWith("The capital of France?");
    }

    @Test
    void aBrokenTaskIsNotThePersonsFailure() throws Exception {
        cli.write("broken/task.yaml", """
                prompt: Go.
                environment: {type: sandbox, setup: exit 9}
                checks: [{file: done, exists: true}]
                """);
        assertThat(cli.run("try broken --start").expect(3).out()).startsWith("error (task, ");
    }

    @Test
    void badInputIsRefused() {
        assertThat(cli.run("try shell --answer x").expect(2).err()).contains("choose one, as in --task");
        assertThat(cli.run("try nowhere --start").expect(2).err()).contains("no suite, folder or file 'nowhere'");
        assertThat(cli.run("try note --exec ls").expect(2).err()).contains("not the id of a try");
        assertThat(cli.run("try note --start --finish").expect(2).err()).contains("does not go with");
        assertThat(cli.run("try note --idle soon").expect(2).err()).contains("--idle takes");
        assertThat(cli.run("try try-000000000000 --finish").expect(2).err()).contains("is not open");
    }
}
