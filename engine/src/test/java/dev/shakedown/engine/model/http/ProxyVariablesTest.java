package dev.shakedown.engine.model.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class ProxyVariablesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example.com  | other.com                | true
            https://api.example.com  | other.com, .Example.com  | false
            https://api.example.com  | example.com:443          | false
            https://api.example.com  | example.com:8443         | true
            https://api.example.com  | ample.com                | true
            https://api.example.com  | *                        | false
            http://192.0.2.7:8000    | 192.0.2.0/24             | false
            http://192.0.2.7:8000    | 198.51.100.0/24,x/y,::/0 | true
            http://localhost:11434   | ''                       | false
            http://[::1]:11434       | ''                       | false
            """)
    void followsNoProxy(String server, String noProxy, boolean proxied) {
        HostMachine host = new HostMachine(
                Map.of("HTTPS_PROXY", "proxy:1", "http_proxy", "proxy:1", "NO_PROXY", noProxy), Path.of(""));

        assertThat(ProxyVariables.choose(URI.create(server), host, new Secrets())
                        .isPresent())
                .isEqualTo(proxied);
    }

    @Test
    void refusesAProxyThatItCannotUseWithoutShowingIt() {
        HostMachine host = new HostMachine(Map.of("HTTPS_PROXY", "ftp://me:password@proxy"), Path.of(""));

        assertThatThrownBy(() -> ProxyVariables.choose(URI.create("https://example.com"), host, new Secrets()))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("HTTPS_PROXY")
                .hasMessageNotContaining("password");
    }
}
