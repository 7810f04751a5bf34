package dev.shakedown.ui.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Hashes;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The dashboard's files and its libraries, from the class path. They hold nothing of any sweep, so anyone may have them. */
final class DashboardAssets {
    /** No part starts with a dot, so no path leaves its folder. A repeated group would overflow the stack on a long path. */
    static final String PATHS = "/|(?!/api/|.*/\\W)/[\\w./-]+\\.(?:html|js|css|svg)";

    private static final String APP = "/dev/shakedown/dashboard";
    private static final String LIBRARIES = "/webjars/";
    private static final List<String> LIBRARY_FOLDERS =
            List.of("/META-INF/resources/webjars/", "/META-INF/resources/_static/");
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    private DashboardAssets() {}

    static void send(RoutingContext context) {
        String path = context.normalizedPath().equals("/") ? "/index.html" : context.normalizedPath();
        String text = find(path).orElseThrow(() -> HttpProblem.notFound("there is no such file"));
        String tag = '"' + Hashes.hex(text) + '"';
        HttpServerResponse response = context.response()
                .putHeader("Content-Type", TYPES.get(path.substring(path.lastIndexOf('.') + 1)))
                .putHeader("Cache-Control", "no-cache")
                .putHeader("ETag", tag);
        if (path.endsWith(".html")) {
            response.putHeader("Content-Security-Policy", policy(text));
        }
        if (tag.equals(context.request().getHeader("If-None-Match"))) {
            response.setStatusCode(304).end();
        } else {
            response.end(Buffer.buffer(text));
        }
    }

    /** Nothing from elsewhere, and no inline script or style but the page's own import map. */
    private static String policy(String page) {
        Matcher map = IMPORT_MAP.matcher(page);
        return "default-src 'none'; script-src 'self'" + (map.find() ? " 'sha256-" + sha256(map.group(1)) + "'" : "")
                + "; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
                + " frame-ancestors 'none'";
    }

    /** Browsers hash a script after they have made its line breaks uniform. */
    private static String sha256(String script) {
        byte[] bytes = script.replace("\r\n", "\n").getBytes(UTF_8);
        return Base64.getEncoder().encodeToString(Hashes.digest().digest(bytes));
    }

    private static Optional<String> find(String path) {
        return path.startsWith(LIBRARIES)
                ? LIBRARY_FOLDERS.stream()
                        .flatMap(folder -> read(folder + path.substring(LIBRARIES.length())).stream())
                        .findFirst()
                : read(APP + path);
    }

    private static Optional<String> read(String resource) {
        try (InputStream stream = DashboardAssets.class.getResourceAsStream(resource)) {
            return stream == null ? Optional.empty() : Optional.of(new String(stream.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
