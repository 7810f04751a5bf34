package dev.shakedown.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** The programs that any thread of this JVM starts from now on, as its flight recorder sees them. */
final class StartedPrograms implements AutoCloseable {
    private final Recording recording = new Recording();

    StartedPrograms() {
        recording.enable("jdk.ProcessStart");
        recording.start();
    }

    List<String> commands() throws IOException {
        Path file = Files.createTempFile("shakedown-programs-", ".jfr");
        try {
            recording.dump(file);
            return RecordingFile.readAllEvents(file).stream()
                    .filter(event -> event.getEventType().getName().equals("jdk.ProcessStart"))
                    .map(event -> event.getString("command"))
                    .toList();
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
