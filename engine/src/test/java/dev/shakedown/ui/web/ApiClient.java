package dev.shakedown.ui.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Calls a service, and holds every answer of its API against the OpenAPI document. */
public final class ApiClient implements AutoCloseable {
    public final URI address;
    /** Sent with every request. */
    public final Map<String, String> headers = new LinkedHashMap<>();

    private final HttpClient http;

    public ApiClient(String address) {
        this(address, HttpClient.newBuilder());
    }

    public ApiClient(String address, HttpClient.Builder builder) {
        this.address = URI.create(address);
        http = builder.version(HttpClient.Version.HTTP_1_1).build();
    }

    public record Answer(HttpResponse<byte[]> response) {
        public Answer expect(int status) {
            assertThat(response.statusCode())
                    .as("%s: %s", response.uri(), text())
                    .isEqualTo(status);
            return this;
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        public String text() {
            return new String(response.body(), UTF_8);
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(response.body());
        }

        public String detail() {
            return json().path("detail").asString();
        }
    }

    /** @param body JSON with single quotes for double ones, or null */
    public Answer send(String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        Answer answer = new Answer(http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
        OpenApiContract.check(method, answer);
        return answer;
    }

    /** @param path under the API's root, as in the next three */
    public Answer ask(String path) throws IOException, InterruptedException {
        return send("GET", ApiRoutes.ROOT + path, null);
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return ask(path).expect(200).json();
    }

    public Answer post(String path, String body) throws IOException, InterruptedException {
        return send("POST", ApiRoutes.ROOT + path, body);
    }

    public Answer upload(String path, byte[] zip) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(address.resolve(ApiRoutes.ROOT + path))
                .header("Content-Type", "application/zip")
                .POST(HttpRequest.BodyPublishers.ofByteArray(zip))
                .build();
        Answer answer = new Answer(http.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        OpenApiContract.check("POST", answer);
        return answer;
    }

    public JsonNode await(String path, Predicate<JsonNode> condition) throws Exception {
        JsonNode[] last = {null};
        Eventually.holds(() -> {
            Answer answer = ask(path);
            last[0] = answer.json();
            return answer.response().statusCode() == 200 && condition.test(last[0]);
        });
        return last[0];
    }

    public JsonNode awaitStatus(String sweep, String status) throws Exception {
        return await("/sweeps/" + sweep, json -> json.path("status").asString().equals(status));
    }

    public WebSocketWatcher watch(String query) {
        return new WebSocketWatcher(
                http, URI.create("ws://" + address.getAuthority() + ApiRoutes.ROOT + "/events" + query), headers);
    }

    /** Sends a request's head as it is, and leaves the connection open. */
    public Socket open(String... lines) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(120_000);
        socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(ISO_8859_1));
        return socket;
    }

    /** The status that such a request gets, or 0 if the connection is closed on it. */
    public int status(String... lines) throws IOException {
        try (Socket socket = open(lines)) {
            return status(socket);
        } catch (SocketException reset) {
            return 0;
        }
    }

    public static int status(Socket socket) throws IOException {
        String start = new String(socket.getInputStream().readNBytes(12), ISO_8859_1);
        return start.isEmpty() ? 0 : Integer.parseInt(start.substring(9));
    }

    /** The lines that ask for the websocket, after which more headers may come. */
    public static String upgrade(String query) {
        return String.join(
                "\r\n",
                "GET " + ApiRoutes.ROOT + "/events" + query + " HTTP/1.1",
                "Host: localhost",
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==");
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
