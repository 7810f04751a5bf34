package dev.shakedown.engine.store.postgres;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.ChannelBinding;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * How a connection is encrypted and its server verified, by libpq's rules.
 *
 * @param roots the certificates that a verifying mode trusts; null for the JVM's own
 */
record DatabaseTls(SslMode mode, @Nullable Path roots, ChannelBinding binding) {
    static final DatabaseTls NONE = new DatabaseTls(SslMode.DISABLE, null, ChannelBinding.DISABLE);

    /** @throws IllegalArgumentException with a message for the user */
    static DatabaseTls of(Map<String, String> parameters, HostMachine host) {
        String named = parameters.get("sslrootcert");
        boolean system = "system".equals(named);
        SslMode mode = choice(parameters, "sslmode", system ? SslMode.VERIFY_FULL : SslMode.PREFER);
        ChannelBinding binding = choice(parameters, "channel_binding", ChannelBinding.PREFER);
        if (system) {
            if (mode != SslMode.VERIFY_FULL) {
                throw new IllegalArgumentException("sslrootcert=system needs sslmode=verify-full");
            }
            return new DatabaseTls(mode, null, binding);
        }
        Path roots = named == null
                ? host.userHome().resolve(".postgresql/root.crt")
                : host.workingFolder().resolve(named);
        if (mode == SslMode.REQUIRE && (named != null || Files.exists(roots))) {
            mode = SslMode.VERIFY_CA;
        }
        return new DatabaseTls(mode, verifies(mode) ? checked(roots) : null, binding);
    }

    void configure(PgConnectOptions options) {
        options.setSslMode(mode).setChannelBinding(binding);
        if (mode == SslMode.DISABLE) {
            return;
        }
        ClientSSLOptions ssl =
                new ClientSSLOptions().setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
        if (verifies(mode)) {
            ssl.setTrustOptions(roots == null ? systemRoots() : new PemTrustOptions().addCertPath(roots.toString()));
        } else {
            ssl.setTrustAll(true);
        }
        options.setSslOptions(ssl);
    }

    void configure(PGSimpleDataSource source) {
        source.setSslMode(spelling(mode));
        source.setChannelBinding(spelling(binding));
        if (roots != null) {
            source.setSslRootCert(roots.toString());
        } else if (verifies(mode)) {
            source.setSslfactory("org.postgresql.ssl.DefaultJavaSSLFactory");
        }
    }

    private static boolean verifies(SslMode mode) {
        return mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL;
    }

    private static Path checked(Path roots) {
        String fix = "; set sslrootcert to the PEM file of the server's authority, or to 'system' for a public one";
        try (InputStream stream = Files.newInputStream(roots)) {
            if (CertificateFactory.getInstance("X.509")
                    .generateCertificates(stream)
                    .isEmpty()) {
                throw new CertificateException("empty");
            }
            return roots;
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read the root certificate " + roots + fix, e);
        } catch (CertificateException e) {
            throw new IllegalArgumentException(roots + " holds no certificate" + fix, e);
        }
    }

    private static TrustOptions systemRoots() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return TrustOptions.wrap(factory);
        } catch (GeneralSecurityException e) {
            throw new UserError("Cannot read Java's trust store: " + e.getMessage(), e);
        }
    }

    private static <E extends Enum<E>> E choice(Map<String, String> parameters, String name, E fallback) {
        Map<String, E> choices = EnumSet.allOf(fallback.getDeclaringClass()).stream()
                .collect(Collectors.toMap(DatabaseTls::spelling, Function.identity()));
        String wanted = parameters.getOrDefault(name, spelling(fallback));
        E chosen = choices.get(wanted);
        if (chosen == null) {
            throw new IllegalArgumentException("unknown " + name + Texts.suggest(wanted, choices.keySet()));
        }
        return chosen;
    }

    private static String spelling(Enum<?> constant) {
        return Texts.label(constant).replace('_', '-');
    }
}
