package dev.shakedown.agents.mcp;

import dev.shakedown.util.input.InputNode;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.Optional;

/**
 * Where an MCP server listens.
 *
 * @param events whether it has the older transport, of server-sent events
 */
public record McpAddress(URI url, boolean events, Map<String, String> headers) {
    private static final int HIGHEST_PORT = 65_535;

    /** Empty, with a problem added, unless it is an HTTP or HTTPS address without a password. */
    public static Optional<URI> readUrl(InputNode node) {
        return node.text().flatMap(text -> {
            Optional<URI> url = parse(text.strip());
            if (url.isEmpty()) {
                node.problem("'url' must be an address such as http://127.0.0.1:8000/mcp, with no password");
            }
            return url;
        });
    }

    int port() {
        return url.getPort() < 0 ? 80 : url.getPort();
    }

    /** @param origin by which the engine reaches it, as in {@code http://127.0.0.1:4000} */
    @SuppressWarnings("deprecation") // The older transport is still what Harbor assumes.
    McpClientTransport transport(String origin, Map<String, String> moreHeaders) {
        String path = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        HttpRequest.Builder request = HttpRequest.newBuilder();
        headers.forEach(request::header);
        moreHeaders.forEach(request::header);
        return events
                ? HttpClientSseClientTransport.builder(origin)
                        .sseEndpoint(path)
                        .requestBuilder(request)
                        .jsonMapper(McpJson.MAPPER)
                        .maxResponseSize(McpJson.LARGEST_MESSAGE)
                        .build()
                : HttpClientStreamableHttpTransport.builder(origin)
                        .endpoint(path)
                        .requestBuilder(request)
                        .jsonMapper(McpJson.MAPPER)
                        .maxResponseSize(McpJson.LARGEST_MESSAGE)
                        .build();
    }

    private static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> String.valueOf(url.getScheme()).matches("https?")
                            && url.getHost() != null
                            && url.getUserInfo() == null
                            && url.getPort() <= HIGHEST_PORT);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
