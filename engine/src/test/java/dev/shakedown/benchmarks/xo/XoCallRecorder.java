package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.Trial;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Writes down the provider's calls and the simulator's answers. The first line has the world's seed. */
final class XoCallRecorder implements XoTarget {
    private final XoTarget target;
    private final List<String> lines = new ArrayList<>();
    private final Set<String> repeatedReads = new HashSet<>();

    XoCallRecorder(XoTarget target) {
        this.target = target;
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public Vertx vertx() {
        return target.vertx();
    }

    @Override
    public String examine() throws InterruptedException {
        return target.examine();
    }

    @Override
    public Share open(Trial trial, XoOptions site) throws InterruptedException {
        lines.add(RpcJson.object("seed", trial.random("xo").nextLong()).toString());
        Share share = target.open(trial, site);
        Thread engine = Thread.currentThread();
        return new Share() {
            @Override
            public XoRpcApi api() {
                // The engine reads on the trial's thread, or by id; the provider does neither.
                return (method, params) -> Thread.currentThread().equals(engine)
                                || params.path("filter").has("id")
                        ? share.api().call(method, params)
                        : record(share.api(), method, params);
            }

            @Override
            public long memory() {
                return share.memory();
            }

            @Override
            public XoWebAccess webAccess() throws InterruptedException {
                return share.webAccess();
            }

            @Override
            public void close() {
                share.close();
            }
        };
    }

    void write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, lines);
    }

    private synchronized JsonNode record(XoRpcApi api, String method, JsonNode params) throws InterruptedException {
        JsonNode result = api.call(method, params);
        String line = RpcJson.object("method", method)
                .and("params", params)
                .and("result", result)
                .toString();
        if (!method.contains(".get") || repeatedReads.add(line)) {
            lines.add(line);
        }
        return result;
    }
}
