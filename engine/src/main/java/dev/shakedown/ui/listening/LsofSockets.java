package dev.shakedown.ui.listening;

import com.sun.security.auth.module.UnixSystem;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Asks {@code lsof}, for macOS and other systems without Linux's tables. */
final class LsofSockets implements OwnSockets {
    @Override
    public boolean has(InetSocketAddress client, InetSocketAddress server) throws IOException {
        String user = Long.toString(new UnixSystem().getUid());
        Process lsof = new ProcessBuilder("lsof", "-nP", "-Fn", "-a", "-u", user, "-iTCP:" + client.getPort())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String wanted = "n" + spell(client) + "->" + spell(server);
        try (BufferedReader fields = lsof.inputReader()) {
            return fields.lines().anyMatch(wanted::equals);
        }
    }

    private static String spell(InetSocketAddress end) {
        return new ListenAddress(end.getAddress(), end.getPort()).toString();
    }
}
