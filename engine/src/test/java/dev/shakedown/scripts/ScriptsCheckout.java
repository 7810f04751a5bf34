package dev.shakedown.scripts;

import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A copy of the scripts in a path with spaces, on a machine whose PATH has only a few basic programs. */
final class ScriptsCheckout {
    private static final List<String> BASICS = List.of(
            "bash",
            "sh",
            "env",
            "cat",
            "chmod",
            "cksum",
            "find",
            "flock",
            "grep",
            "ls",
            "mkdir",
            "mv",
            "readlink",
            "rm",
            "tail",
            "touch",
            "tr");

    final Path root;
    final Path bin;
    final Map<String, String> variables = new HashMap<>();

    private final Path scratch;

    record Ending(int code, String out, String err) {}

    ScriptsCheckout(Path scratch) throws IOException {
        this.scratch = scratch.toRealPath();
        root = Files.createDirectories(this.scratch.resolve("my checkout"));
        bin = Files.createDirectories(this.scratch.resolve("bin"));
        Path repository = Path.of("..");
        try (Stream<Path> scripts = Files.walk(repository.resolve("scripts"))) {
            for (Path script : scripts.toList()) {
                Files.copy(script, root.resolve(repository.relativize(script)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        HostMachine host = new HostMachine(System.getenv(), scratch);
        for (String name : BASICS) {
            Optional<Path> program = host.program(name);
            if (program.isPresent()) {
                program(name, "exec '" + program.get() + "' \"$@\"");
            }
        }
        variables.putAll(Map.of("PATH", bin.toString(), "HOME", this.scratch + "/my home", "LANG", "C"));
        variables.put("JAVA_HOME", jdk("jdk", "99.0.1").toString());
    }

    /** A stand-in whose {@code java} prints its path, its folder, its locale and its arguments. */
    Path jdk(String folder, String version) throws IOException {
        Path jdk = scratch.resolve(folder);
        program(jdk.resolve("bin/java"), "printf '%s\\n' \"$0\" \"in $PWD\" \"LC_ALL=$LC_ALL\" \"$@\"");
        program(jdk.resolve("bin/javac"), "");
        Files.writeString(jdk.resolve("release"), "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"" + version + "\"");
        return jdk;
    }

    void program(String name, String body) throws IOException {
        program(bin.resolve(name), body);
    }

    /** @param script relative to the checkout, or absolute */
    Ending run(String script, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(root.resolve(script).toString()));
        command.addAll(List.of(arguments));
        Path out = scratch.resolve("out");
        Path err = scratch.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(bin.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        return new Ending(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    private static void program(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
