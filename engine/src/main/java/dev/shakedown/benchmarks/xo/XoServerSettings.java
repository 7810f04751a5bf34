package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.proxy.BaseResources;
import dev.shakedown.benchmarks.xo.rpc.RpcClient;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.TextFiles;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.net.PemTrustOptions;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code xo.server} section. It holds the names of variables, never their values.
 *
 * @param url {@code ws} or {@code wss}, with no slash at its end
 * @param username null if the secret is a token
 * @param reserve bytes of the pool's free memory that no trial is given
 * @param disk bytes of disk that one trial may have
 */
record XoServerSettings(
        URI url,
        @Nullable String username,
        String secretVariable,
        @Nullable Path authority,
        boolean insecure,
        BaseResources.Names baseResourceNames,
        long reserve,
        long disk,
        boolean allowsVlans,
        HostMachine host) {
    static XoServerSettings read(InputNode node, HostMachine host, Secrets secrets) {
        node.allow(
                "url",
                "token_env",
                "username",
                "password_env",
                "ca_file",
                "insecure",
                "pool",
                "template",
                "network",
                "storage",
                "reserve_gib",
                "disk_gib",
                "allow_vlans");
        boolean token = node.get("token_env").isPresent();
        if (token == node.get("username").isPresent()
                || token == node.get("password_env").isPresent()) {
            node.problem("give either token_env, or username and password_env");
        }
        String variable = node.get(token ? "token_env" : "password_env").text().orElse("");
        host.variable(variable).ifPresent(secrets::add);
        Function<String, String> name = key -> node.get(key).required().text().orElse("");
        return new XoServerSettings(
                url(node.get("url").required()),
                node.get("username").text().orElse(null),
                variable,
                node.get("ca_file").text().map(host.workingFolder()::resolve).orElse(null),
                node.get("insecure").flag().orElse(false),
                new BaseResources.Names(
                        name.apply("pool"), name.apply("template"), name.apply("network"), name.apply("storage")),
                node.get("reserve_gib").integer(0, 1 << 20).orElse(1) * RpcJson.GIB,
                node.get("disk_gib").integer(1, 1 << 20).orElse(1024) * RpcJson.GIB,
                node.get("allow_vlans").flag().orElse(false),
                host);
    }

    /** @throws TrialFault if that fails */
    RpcClient connect(Vertx vertx) throws InterruptedException {
        WebSocketClientOptions options =
                new WebSocketClientOptions().setTrustAll(insecure).setVerifyHost(!insecure);
        if (authority != null) {
            try {
                options.setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(TextFiles.bytes(authority))));
            } catch (IOException e) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "cannot read xo.server.ca_file " + authority + ": " + TextFiles.explain(e));
            }
        }
        return RpcClient.connect(
                vertx,
                url,
                options,
                username == null
                        ? RpcJson.object("token", secret())
                        : RpcJson.object("email", username).and("password", secret()));
    }

    XoWebAccess webAccess(XoRpcApi connection) throws InterruptedException {
        String token = username == null
                ? secret()
                : connection
                        .call(
                                "token.create",
                                RpcJson.object("expiresIn", Duration.ofHours(1).toMillis()))
                        .asString();
        return new XoWebAccess(URI.create(url.toString().replaceFirst("^ws", "http") + "/"), token, false, insecure);
    }

    private String secret() {
        return host.variable(secretVariable)
                .orElseThrow(() -> new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "the variable " + secretVariable + ", which xo.server names, is not set"));
    }

    private static URI url(InputNode node) {
        Optional<String> text = node.text();
        try {
            URI url = new URI(text.orElse("").replaceFirst("^http", "ws").replaceFirst("(/api)?/*$", ""));
            if (Set.of("ws", "wss").contains(String.valueOf(url.getScheme()))
                    && url.getHost() != null
                    && url.getUserInfo() == null
                    && url.getQuery() == null
                    && url.getFragment() == null) {
                return url;
            }
        } catch (URISyntaxException ignored) {
            // Its message would repeat the address, which may hold a password.
        }
        text.ifPresent(
                wrong -> node.problem("give an address such as wss://xo.example.org, with no user, password or query"));
        return URI.create("ws://invalid");
    }
}
