package dev.shakedown.ui.listening;

import com.sun.security.auth.module.UnixSystem;
import dev.shakedown.util.HostCommand;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/** Asks {@code lsof}, for macOS and other systems without Linux's tables. */
final class LsofSockets implements OwnSockets {
    @Override
    public boolean has(InetSocketAddress client, InetSocketAddress server) throws IOException {
        String user = Long.toString(new UnixSystem().getUid());
        HostCommand lsof = HostCommand.of(List.of("lsof", "-nP", "-Fn", "-a", "-u", user, "-iTCP:" + client.getPort()));
        String wanted = "n" + spell(client) + "->" + spell(server);
        return lsof.ask("").text().lines().anyMatch(wanted::equals);
    }

    private static String spell(InetSocketAddress end) {
        return new ListenAddress(end.getAddress(), end.getPort()).toString();
    }
}
