package dev.shakedown.engine.distributed;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** How to reach a Temporal service. The variables have the names that Temporal's own tools read. */
final class TemporalSettings {
    private static final String KEY = "TEMPORAL_API_KEY";
    private static final String TLS = "TEMPORAL_TLS";
    private static final String AUTHORITY = "TEMPORAL_TLS_SERVER_CA_CERT_PATH";
    private static final String CERTIFICATE = "TEMPORAL_TLS_CLIENT_CERT_PATH";
    private static final String PRIVATE_KEY = "TEMPORAL_TLS_CLIENT_KEY_PATH";
    private static final String SERVER_NAME = "TEMPORAL_TLS_SERVER_NAME";
    private static final String HOST_NAME = "[A-Za-z0-9._-]+";
    private static final Pattern ADDRESS = Pattern.compile("(?:" + HOST_NAME + "|\\[[0-9A-Fa-f:.]+]):(\\d{1,5})");
    private static final Duration RECONNECT = Duration.ofSeconds(2);

    private TemporalSettings() {}

    static String namespace(HostMachine host) {
        return host.variable("TEMPORAL_NAMESPACE").orElse("default");
    }

    /** @throws UserError if the address or a variable cannot be used */
    static WorkflowServiceStubsOptions options(String address, HostMachine host, Secrets secrets) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > 65_535) {
            throw new UserError("Temporal's address must be a host and a port, such as temporal.example.com:7233");
        }
        WorkflowServiceStubsOptions.Builder options = WorkflowServiceStubsOptions.newBuilder()
                .setTarget("dns:///" + address)
                .setConnectionBackoffResetFrequency(RECONNECT);
        host.variable(KEY).map(String::strip).ifPresent(key -> {
            secrets.add(key);
            if (!key.matches("\\p{Graph}+")) {
                throw new UserError(KEY + " holds a space or a character that no key has");
            }
            options.addApiKey(() -> key);
        });
        boolean tls = usesTls(host);
        options.setEnableHttps(tls);
        if (tls) {
            options.setSslContext(context(host));
            host.variable(SERVER_NAME).ifPresent(name -> {
                if (!name.matches(HOST_NAME)) {
                    throw new UserError(SERVER_NAME + " must be a host's name, not '" + name + "'");
                }
                options.setChannelInitializer(channel -> channel.overrideAuthority(name));
            });
        }
        return options.build();
    }

    private static boolean usesTls(HostMachine host) {
        Optional<String> said = host.variable(TLS);
        if (said.isEmpty()) {
            return Stream.of(KEY, AUTHORITY, CERTIFICATE, PRIVATE_KEY, SERVER_NAME)
                    .anyMatch(name -> host.variable(name).isPresent());
        }
        return switch (said.get().strip().toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new UserError(TLS + " must be true or false, not '" + said.get() + "'");
        };
    }

    private static SslContext context(HostMachine host) {
        Optional<File> certificate = file(host, CERTIFICATE);
        Optional<File> key = file(host, PRIVATE_KEY);
        if (certificate.isPresent() != key.isPresent()) {
            throw new UserError("set both " + CERTIFICATE + " and " + PRIVATE_KEY + ", or neither");
        }
        try {
            SslContextBuilder context = GrpcSslContexts.forClient();
            file(host, AUTHORITY).ifPresent(context::trustManager);
            certificate.ifPresent(chain -> context.keyManager(chain, key.orElseThrow()));
            return context.build();
        } catch (SSLException | IllegalArgumentException e) {
            throw new UserError(
                    "cannot set up TLS for Temporal: " + e.getMessage()
                            + "\nCertificates must be PEM, and a private key PEM in PKCS #8 with no password.",
                    e);
        }
    }

    private static Optional<File> file(HostMachine host, String variable) {
        return host.variable(variable).map(host.workingFolder()::resolve).map(path -> {
            if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
                throw new UserError(variable + " names " + path + ", which is not a file that can be read");
            }
            return path.toFile();
        });
    }
}
