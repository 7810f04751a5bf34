package dev.shakedown.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.pgclient.SslMode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class DatabaseUrlTest {
    private final Secrets secrets = new Secrets();

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        postgres://me:pw@db.example/results                      | postgres://me@db.example:5432/results | pw
        postgresql://me:pw@my_db:6432                            | postgres://me@my_db:6432/me           | pw
        postgres://me:pw@[::1]:5433/results                      | postgres://me@[::1]:5433/results      | pw
        postgres://m%40e:a+b%2F%25:%C3%A9@db/my%20results        | postgres://m@e@db:5432/my results     | a+b/%:é
        postgres://me:raw@sign#@db/results                       | postgres://me@db:5432/results         | raw@sign#
        postgres:///results?host=db&user=me&password=p@w&port=1  | postgres://me@db:1/results            | p@w
        postgres://db:5433?user=me&password=p@w                  | postgres://me@db:5433/me              | p@w
        postgres://me@db/results?application_name=other          | postgres://me@db:5432/results         | from-PGPASSWORD
        """)
    void readsUrlsAsLibpqDoes(String url, String description, String password) {
        DatabaseAddress address = parse(url);
        assertThat(address).hasToString(description);
        assertThat(address.password()).isEqualTo(password);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        mysql://me:hunter2@db/results                                    | expected postgres://
        postgres://me:hunter2/x@db/results                               | percent-encoded
        postgres://me:1234/hunter2@db/results                            | percent-encoded
        postgres://me:hunter2%@db/results                                | write % as %25
        postgres://me:hunter2%00@db/results                              | contains %00
        postgres://me:hunter2@db:70000/results                           | port must be a number
        postgres://me:hunter2@/results                                   | name one host
        postgres://me:hunter2@one,two/results                            | name one host
        postgres://me:hunter2@%2Frun%2Fpostgresql/results                | unix sockets
        postgres://me:hunter2@db/results?sslmod=require                  | did you mean 'sslmode'
        postgres://me@db/results?password=a&hunter2                      | unknown or has no value
        postgres://me:hunter2@db/results?sslmode=verify_full             | did you mean 'verify-full'
        postgres://me:hunter2@db/results?sslmode=verify-ca               | .postgresql/root.crt
        postgres://me:hunter2@db/results?sslmode=require&sslrootcert=no  | cannot read the root certificate
        postgres://me:hunter2@db/?sslmode=require&sslrootcert=system     | needs sslmode=verify-full
        """)
    void namesTheProblemButNotThePassword(String url, String problem) {
        assertThatThrownBy(() -> parse(url))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll(DatabaseUrl.VARIABLE, problem)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void registersThePasswordInBothSpellings() {
        parse("postgres://me:open%20sesame@db/results");
        assertThat(secrets.mask("open sesame, open%20sesame")).isEqualTo("[secret], [secret]");
    }

    @Test
    void prefersTlsAndVerifiesFullyAgainstTheSystemsRoots() {
        assertThat(parse("postgres://db").tls().mode()).isEqualTo(SslMode.PREFER);
        assertThat(parse("postgres://db?sslrootcert=system").tls().mode()).isEqualTo(SslMode.VERIFY_FULL);
    }

    @Test
    void theUrlWinsOverVariables() {
        HostMachine host = new HostMachine(
                Map.of("PGSSLMODE", "require", "PGCONNECT_TIMEOUT", "3", "HOME", home.toString()), home);
        DatabaseAddress address = DatabaseUrl.parse("postgres://db?sslmode=disable", host, secrets);
        assertThat(address.tls().mode()).isEqualTo(SslMode.DISABLE);
        assertThat(address.timeout()).hasSeconds(3);
    }

    @ParameterizedTest
    @CsvSource({"PGSSLMODE, requre", "PGSSLCRL, revoked.pem", "PGGSSENCMODE, require", "PGREQUIREAUTH, scram-sha-256"})
    void namesAVariableThatItCannotObey(String variable, String value) {
        assertThatThrownBy(() ->
                        DatabaseUrl.parse("postgres://db", new HostMachine(Map.of(variable, value), home), secrets))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(variable);
    }

    private DatabaseAddress parse(String url) {
        HostMachine host = new HostMachine(Map.of("HOME", home.toString(), "PGPASSWORD", "from-PGPASSWORD"), home);
        return DatabaseUrl.parse(url, host, secrets);
    }
}
