package dev.shakedown.ui.listening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Real calls from a real process, as this user or as another. */
public record CurlCalls(List<String> prefix) {
    public static final CurlCalls OWN_USER = new CurlCalls(List.of());

    /** Skips the test unless this user can become another. */
    public static CurlCalls otherUser() {
        HostMachine host = new HostMachine(System.getenv(), Path.of("/"));
        assumeTrue(host.isRoot() && host.program("setpriv").isPresent(), "a second user needs root and setpriv");
        return new CurlCalls(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }

    public int status(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of("curl -q -s -g --noproxy * -m 60 -o /dev/null -w %{http_code}".split(" ", -1)));
        command.addAll(List.of(arguments));
        return Integer.parseInt(
                new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8));
    }
}
