package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.app.Installation;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Connects the commands to the real process: its streams, signals and exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        // Libraries too must write the same digits, and fold the same letters, on every machine.
        Locale.setDefault(Locale.ROOT);
        System.setProperty("vertx.disableDnsResolver", "true");
        System.setProperty("io.netty.leakDetection.level", "disabled");
        // Picocli's search for Groovy and for SQL types would open every jar.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*");
        OutOfMemoryExit.install();
        InterruptRouter interrupts = new InterruptRouter();
        for (String signal : List.of("INT", "TERM", "HUP")) {
            handle(signal, () -> {
                if (!interrupts.signal()) {
                    Runtime.getRuntime().halt(ExitCode.INTERRUPTED);
                }
            });
        }
        Output out = new Output();
        Invocation invocation = new Invocation(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                new Installation(
                        Path.of(System.getProperty("shakedown.root", "")).toAbsolutePath()),
                new PrintWriter(out, false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("shakedown.terminal"),
                Boolean.getBoolean("shakedown.interactive")
                        ? new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        : null,
                interrupts);
        int code = ShakedownCli.run(invocation, arguments);
        // A reader that has seen enough, such as head, is no failure. A full disk is.
        if (out.failure != null && !out.failure.contains("Broken pipe")) {
            invocation.err().println("shakedown: cannot write to standard output: " + out.failure);
            code = ExitCode.BAD_INPUT;
        }
        System.exit(code);
    }

    /**
     * A shutdown hook cannot tell a second signal from the first, so this takes {@code sun.misc.Signal}: by reflection,
     * because the compiler's warning about it cannot be turned off.
     */
    private static void handle(String name, Runnable action) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object proxy = Proxy.newProxyInstance(
                Main.class.getClassLoader(), new Class<?>[] {handler}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(action, arguments);
                    }
                    action.run();
                    return null;
                });
        signal.getMethod("handle", signal, handler)
                .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    }

    /** Standard output that remembers why a write failed, which {@link PrintWriter} does not. */
    private static final class Output extends FilterOutputStream {
        private @Nullable String failure;

        Output() {
            super(new FileOutputStream(FileDescriptor.out));
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                failure = String.valueOf(e.getMessage());
            }
        }
    }
}
