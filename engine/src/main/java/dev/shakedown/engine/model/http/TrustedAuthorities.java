package dev.shakedown.engine.model.http;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.TextFiles;
import io.vertx.core.net.TrustOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The certificate authorities that the user trusts in place of the JDK's. */
final class TrustedAuthorities {
    private TrustedAuthorities() {}

    static Optional<TrustOptions> read(@Nullable String caFile, HostMachine host) {
        String setting = caFile != null ? "ca_file" : "SSL_CERT_FILE";
        return Optional.ofNullable(caFile)
                .or(() -> host.variable("SSL_CERT_FILE"))
                .map(file -> read(setting, host.workingFolder().resolve(file)));
    }

    private static TrustOptions read(String setting, Path file) {
        try (InputStream stream = new ByteArrayInputStream(TextFiles.bytes(file))) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(stream)) {
                store.setCertificateEntry("authority-" + store.size(), each);
            }
            if (store.size() == 0) {
                throw new CertificateException("the file is empty");
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return TrustOptions.wrap(factory);
        } catch (IOException e) {
            throw new UserError(setting + " names " + file + ", which cannot be read: " + TextFiles.explain(e), e);
        } catch (GeneralSecurityException e) {
            throw new UserError(setting + " names " + file + ", which is not a file of PEM certificates", e);
        }
    }
}
