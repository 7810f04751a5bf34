package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcServer;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.spi.Trial;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.net.URI;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each trial a world of its own. */
record SimulatedTarget(Supplier<Vertx> vertxSource) implements XoTarget {
    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public Vertx vertx() {
        return vertxSource.get();
    }

    @Override
    public String examine() {
        return label();
    }

    @Override
    public Share open(Trial trial, XoOptions options) {
        return new SimulatorShare(
                new XoSimulator(options.hardware(), trial.random("xo").nextLong()),
                options.hardware().memory());
    }

    private final class SimulatorShare implements Share {
        private final XoSimulator simulator;
        private final long memory;
        private @Nullable RpcServer pages;
        private @Nullable XoWebAccess webAccess;

        SimulatorShare(XoSimulator simulator, long memory) {
            this.simulator = simulator;
            this.memory = memory;
        }

        @Override
        public XoRpcApi api() {
            return simulator;
        }

        @Override
        public long memory() {
            return memory;
        }

        @Override
        public XoWebAccess webAccess() {
            if (webAccess == null) {
                // Every user of this machine can reach the port, so the well-known password does not open it.
                XoAccount account =
                        new XoAccount(XoNames.USER, UUID.randomUUID().toString());
                pages = simulator.server(vertx(), new HttpServerOptions(), account);
                int port = pages.listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
                webAccess =
                        new XoWebAccess(URI.create("http://127.0.0.1:" + port + "/"), account.newToken(), true, false);
            }
            return webAccess;
        }

        @Override
        public void close() {
            if (pages != null) {
                pages.close();
            }
        }
    }
}
