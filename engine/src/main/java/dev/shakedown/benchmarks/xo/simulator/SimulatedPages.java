package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.util.JarResources;
import io.vertx.core.Handler;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;

/** Plain pages on the routes of Xen Orchestra 5, behind its {@code token} cookie. */
record SimulatedPages(XoAccount account) implements Handler<HttpServerRequest> {
    private static final String APPLICATION = JarResources.text(SimulatedPages.class, "application.html");
    private static final String SIGN_IN = JarResources.text(SimulatedPages.class, "signin.html");

    @Override
    public void handle(HttpServerRequest request) {
        Cookie cookie = request.getCookie("token");
        String path = String.valueOf(request.path());
        if (path.equals("/signin/local") && request.method().equals(HttpMethod.POST)) {
            request.setExpectMultipart(true).endHandler(unused -> {
                if (account.accepts(
                        String.valueOf(request.getFormAttribute("username")),
                        String.valueOf(request.getFormAttribute("password")))) {
                    signIn(request, account.newToken());
                } else {
                    redirect(request, 303, "/signin");
                }
            });
        } else if (path.equals("/signin")) {
            String token = request.getParam("token", "");
            if (account.accepts(token)) {
                signIn(request, token);
            } else {
                show(request, SIGN_IN);
            }
        } else if (cookie == null || !account.accepts(cookie.getValue())) {
            redirect(request, 302, "/signin");
        } else if (path.equals("/") || path.equals("/v5/")) {
            show(request, APPLICATION);
        } else {
            request.response().setStatusCode(404).end();
        }
    }

    private static void signIn(HttpServerRequest request, String token) {
        request.response().addCookie(Cookie.cookie("token", token).setPath("/"));
        redirect(request, 303, "/v5/");
    }

    private static void redirect(HttpServerRequest request, int status, String path) {
        request.response().setStatusCode(status).putHeader("Location", path).end();
    }

    private static void show(HttpServerRequest request, String page) {
        request.response().putHeader("Content-Type", "text/html; charset=utf-8").end(page);
    }
}
