package dev.shakedown.engine.distributed;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.CallOptions;
import io.grpc.Grpc;
import io.grpc.HandlerRegistry;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;

/** A front for a real Temporal server that asks what a hosted one may: TLS, a client's certificate and an API key. */
public final class HostedTemporal implements AutoCloseable {
    public static final String KEY = "hosted-key-0123456789";

    private final Path folder;
    private final ManagedChannel behind;
    private final Server server;

    /** @param folder takes the certificates */
    public HostedTemporal(TestingTemporal temporal, Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        certify("server");
        certify("client");
        behind = Grpc.newChannelBuilder(temporal.address(), InsecureChannelCredentials.create())
                .build();
        server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        TlsServerCredentials.newBuilder()
                                .keyManager(
                                        folder.resolve("server.pem").toFile(),
                                        folder.resolve("server.key").toFile())
                                .trustManager(folder.resolve("client.pem").toFile())
                                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                                .build())
                .fallbackHandlerRegistry(new HandlerRegistry() {
                    @Override
                    public ServerMethodDefinition<?, ?> lookupMethod(String name, String authority) {
                        return relay(name);
                    }
                })
                .build()
                .start();
    }

    public String address() {
        return "127.0.0.1:" + server.getPort();
    }

    /** All that a client needs to be let in. */
    public Map<String, String> variables() {
        return Map.of(
                "TEMPORAL_API_KEY", KEY,
                "TEMPORAL_TLS_SERVER_NAME", "server.test",
                "TEMPORAL_TLS_SERVER_CA_CERT_PATH", folder.resolve("server.pem").toString(),
                "TEMPORAL_TLS_CLIENT_CERT_PATH", folder.resolve("client.pem").toString(),
                "TEMPORAL_TLS_CLIENT_KEY_PATH", folder.resolve("client.key").toString());
    }

    @Override
    public void close() throws InterruptedException {
        server.shutdownNow().awaitTermination();
        behind.shutdownNow();
    }

    private ServerMethodDefinition<byte[], byte[]> relay(String name) {
        MethodDescriptor<byte[], byte[]> method = MethodDescriptor.newBuilder(new Bytes(), new Bytes())
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName(name)
                .build();
        return ServerMethodDefinition.create(method, (call, headers) -> {
            String offered = header(headers, "authorization");
            // A host of many namespaces routes by this header.
            boolean routed = name.endsWith("/GetSystemInfo") || header(headers, "temporal-namespace") != null;
            if (!("Bearer " + KEY).equals(offered) || !routed) {
                String fault = routed ? "unknown credentials: " + offered : "no namespace for " + name;
                call.close(Status.UNAUTHENTICATED.withDescription(fault), new Metadata());
                return new ServerCall.Listener<byte[]>() {};
            }
            return ServerCalls.<byte[], byte[]>asyncUnaryCall((request, answer) ->
                            ClientCalls.asyncUnaryCall(behind.newCall(method, CallOptions.DEFAULT), request, answer))
                    .startCall(call, headers);
        });
    }

    private static String header(Metadata headers, String name) {
        return headers.get(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER));
    }

    private void certify(String name) throws IOException, InterruptedException {
        String command =
                ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=NAME.test"
                                + " -addext subjectAltName=DNS:NAME.test -keyout NAME.key -out NAME.pem")
                        .replace("NAME", name);
        assertThat(new ProcessBuilder(command.split(" ", -1))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] message) {
            return new ByteArrayInputStream(message);
        }

        @Override
        public byte[] parse(InputStream stream) {
            try {
                return stream.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
