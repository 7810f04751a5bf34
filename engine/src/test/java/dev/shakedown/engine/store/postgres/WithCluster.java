package dev.shakedown.engine.store.postgres;

import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a home of its own, closed to other users and with an awkward name. */
abstract class WithCluster extends WithVertx {
    HostMachine host;
    ClusterFolder folder;

    @TempDir
    Path scratch;

    @BeforeEach
    void chooseHome() {
        host = TestingHosts.here(
                "SHAKEDOWN_HOME", scratch.resolve("my \"$home\" it's").toString(), "LAB_KEY", "sk-private");
        folder = new ClusterFolder(host);
    }

    @AfterEach
    void stopWhatAFailedTestLeft() throws Exception {
        new PostgresProcess(folder, PostgresProcess::freePort).stop();
    }

    PidFile server() throws IOException {
        return PidFile.read(folder.data()).orElseThrow();
    }

    boolean isRunning() {
        return Files.exists(folder.data().resolve(PidFile.NAME));
    }

    /** Sends SIGKILL to this test's server, and waits until its processes have noticed. */
    void killServer(boolean withChildren) throws Exception {
        ProcessHandle postmaster = ProcessHandle.of(server().pid()).orElseThrow();
        List<ProcessHandle> children = postmaster.children().toList();
        postmaster.destroyForcibly();
        if (withChildren) {
            children.forEach(ProcessHandle::destroyForcibly);
        }
        // A zombie has no command line.
        while (Stream.concat(Stream.of(postmaster), children.stream())
                .anyMatch(process -> process.info()
                        .commandLine()
                        .filter(line -> !line.isBlank())
                        .isPresent())) {
            Thread.sleep(PostgresProcess.POLL);
        }
    }

    /** Asks as the store does: again after an outage, since the pool learns of a dead connection only in time. */
    static String askWithRetries(Database database, String query) throws InterruptedException {
        while (true) {
            try {
                return ask(database, query);
            } catch (RuntimeException e) {
                if (!Database.isOutage(e)) {
                    throw e;
                }
                database.revive();
            }
        }
    }

    /** The same home, with other variables. */
    HostMachine with(String name, Object value) {
        return TestingHosts.here("SHAKEDOWN_HOME", host.home().toString(), name, value.toString());
    }

    Path script(String name, String body) throws IOException {
        Path file = Files.createDirectories(scratch.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
