package dev.shakedown.runtime.incus;

import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a daemon listens, and how to be let in. */
sealed interface IncusEndpoint {
    /** The same in every process that can reach the daemon. */
    String address();

    HttpClientOptions clientOptions();

    RequestOptions request();

    record UnixSocket(Path path) implements IncusEndpoint {
        @Override
        public String address() {
            return path.toString();
        }

        @Override
        public HttpClientOptions clientOptions() {
            return new HttpClientOptions();
        }

        @Override
        public RequestOptions request() {
            return new RequestOptions()
                    .setServer(SocketAddress.domainSocketAddress(address()))
                    .setHost("incus")
                    .setPort(80);
        }
    }

    /** @param serverCertificate the only one to trust; without it, the JVM's authorities decide */
    record Https(
            String host,
            int port,
            Path certificate,
            Path key,
            @Nullable Path serverCertificate) implements IncusEndpoint {
        @Override
        public String address() {
            return "https://" + host + ":" + port;
        }

        @Override
        public HttpClientOptions clientOptions() {
            HttpClientOptions options = new HttpClientOptions()
                    .setSsl(true)
                    .setKeyCertOptions(new PemKeyCertOptions()
                            .setCertPath(certificate.toString())
                            .setKeyPath(key.toString()));
            if (serverCertificate != null) {
                // A daemon signs its own certificate, for names that are seldom the one by which it is reached.
                options.setTrustOptions(new PemTrustOptions().addCertPath(serverCertificate.toString()))
                        .setVerifyHost(false);
            }
            return options;
        }

        @Override
        public RequestOptions request() {
            return new RequestOptions().setSsl(true).setHost(host).setPort(port);
        }
    }
}
