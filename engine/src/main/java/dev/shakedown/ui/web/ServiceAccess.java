package dev.shakedown.ui.web;

import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.CallerPolicy;
import dev.shakedown.ui.listening.CallerPolicy.WithoutToken;
import io.vertx.core.Vertx;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The service's routes for admitting callers, and for trading the token for a cookie. */
final class ServiceAccess {
    private final @Nullable AccessToken token;
    private final CallerPolicy policy;

    /** A token, once set, is asked of everybody: a proxy that the same user runs must not let others in. */
    ServiceAccess(Vertx vertx, @Nullable AccessToken token) {
        this.token = token;
        policy = new CallerPolicy(vertx, token, token == null ? WithoutToken.OWN_USER : WithoutToken.NOBODY);
    }

    void requireOwnPage(RoutingContext context) {
        proceed(context, policy.checkPage(context.request()));
    }

    /** Without a token, metrics are open, since Prometheus runs as a user of its own. */
    void requireCaller(RoutingContext context) {
        if (token == null && context.normalizedPath().equals(MetricsPort.PATH)) {
            context.next();
        } else {
            policy.checkCaller(context.request()).onSuccess(denial -> proceed(context, denial));
        }
    }

    void signIn(RoutingContext context) {
        String offered = RequestBody.of(context, "token").requiredText("token");
        if (token != null) {
            if (!token.matches(offered)) {
                throw new HttpProblem(401, "that is not the service's token");
            }
            context.response().addCookie(cookie(context, token.session()));
        }
        context.response().setStatusCode(204).end();
    }

    void signOut(RoutingContext context) {
        context.response()
                .addCookie(cookie(context, "").setMaxAge(0))
                .setStatusCode(204)
                .end();
    }

    private static Cookie cookie(RoutingContext context, String value) {
        String origin = String.valueOf(context.request().getHeader("Origin"));
        return Cookie.cookie(AccessToken.COOKIE, value)
                .setPath("/")
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.STRICT)
                .setSecure(context.request().isSSL() || origin.startsWith("https://"));
    }

    private static void proceed(RoutingContext context, Optional<CallerPolicy.Denial> denial) {
        denial.ifPresentOrElse(found -> context.fail(new HttpProblem(found.status(), found.reason())), context::next);
    }
}
