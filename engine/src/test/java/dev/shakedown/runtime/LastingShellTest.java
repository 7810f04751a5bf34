package dev.shakedown.runtime;

import dev.shakedown.spi.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** The shell over plain processes, so that it is tested on a machine with no runtime. */
class LastingShellTest extends LastingShellContract {
    @TempDir
    private Path folder;

    @Override
    protected Guest start() {
        return new PlainProcesses(folder.toString(), new CopyOnWriteArrayList<>());
    }

    private record PlainProcesses(String workFolder, List<Process> groups) implements Guest {
        @Override
        public GuestProcess spawn(
                List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr) {
            try {
                Process process = new ProcessBuilder(Stream.concat(Stream.of("setsid"), arguments.stream())
                                .toList())
                        .directory(Path.of(workFolder).toFile())
                        .start();
                groups.add(process);
                Thread.ofPlatform().daemon().start(() -> pass(process.getInputStream(), stdout));
                Thread.ofPlatform().daemon().start(() -> pass(process.getErrorStream(), stderr));
                return new PlainProcess(process, process.onExit().thenApply(Process::exitValue));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private static void pass(InputStream stream, Consumer<byte[]> receiver) {
            byte[] buffer = new byte[65_536];
            try {
                for (int count = stream.read(buffer); count > 0; count = stream.read(buffer)) {
                    receiver.accept(Arrays.copyOf(buffer, count));
                }
            } catch (IOException ignored) {
                // The process has ended.
            }
        }

        @Override
        public void close() {
            for (Process group : groups) {
                try {
                    new ProcessBuilder("bash", "-c", "kill -9 -- -" + group.pid()).start();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }

        @Override
        public boolean hasUsers() {
            return false;
        }

        @Override
        public void copyIn(String folder, FileTree files) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileTree copyOut(String folder) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<byte[]> read(String file) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void bridge(int port, Path socket) {
            throw new UnsupportedOperationException();
        }
    }

    private record PlainProcess(Process process, CompletableFuture<Integer> exit) implements GuestProcess {
        @Override
        public void write(byte[] input) {
            try {
                process.getOutputStream().write(input);
                process.getOutputStream().flush();
            } catch (IOException ignored) {
                // The process has ended.
            }
        }

        @Override
        public void endInput() {
            try {
                process.getOutputStream().close();
            } catch (IOException ignored) {
                // The process has ended.
            }
        }

        @Override
        public void close() {
            endInput();
        }
    }
}
