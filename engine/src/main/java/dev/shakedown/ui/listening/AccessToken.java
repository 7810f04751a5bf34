package dev.shakedown.ui.listening;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import java.security.MessageDigest;
import java.util.Optional;

/** The secret that admits whoever shows it. */
public final class AccessToken {
    public static final String VARIABLE = "SHAKEDOWN_TOKEN";
    public static final String COOKIE = "shakedown_session";

    private static final String BEARER = "Bearer ";

    private final String secret;

    AccessToken(String secret) {
        if (!secret.matches("[!-~]{16,1000}")) {
            throw new UserError(VARIABLE + " must be 16 to 1,000 ASCII characters, with no space");
        }
        this.secret = secret;
    }

    /** @throws UserError if it is set, and weak */
    public static Optional<AccessToken> read(HostMachine host, Secrets secrets) {
        Optional<AccessToken> token = host.variable(VARIABLE).map(AccessToken::new);
        token.ifPresent(found -> secrets.add(found.secret));
        return token;
    }

    public boolean matches(String offered) {
        return same(offered, secret);
    }

    /** Stands for the token in a browser's cookie, and does not give it away. */
    public String session() {
        return Hashes.hex("session", secret);
    }

    boolean isShownBy(HttpServerRequest request) {
        String header = request.getHeader("Authorization");
        Cookie cookie = request.getCookie(COOKIE);
        return (header != null
                        && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                        && matches(header.substring(BEARER.length())))
                || (cookie != null && same(cookie.getValue(), session()));
    }

    private static boolean same(String offered, String expected) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
