package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.config.ConfigurationFile;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.dns.AddressResolverOptions;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** A catalog in front of a mock provider. Every test ends with each charge settled exactly once. */
@Timeout(180)
abstract class ClientTestBase {
    static final String KEY = "dummy-key-0123456789";
    static final InputNode SHORT_NAMES = ConfigurationFile.shortNames(Path.of("../config"), new InputProblems());
    static final ModelRequest HELLO = ModelRequest.of(Message.user("Hello"));

    private static DatagramSocket nameServer;
    private static Vertx vertx;

    final MockProvider provider = MockProvider.chat(request -> "fine");
    final TestingMeter meter = new TestingMeter();
    final Map<String, String> variables = new HashMap<>(Map.of("LAB_KEY", KEY));
    final ExecutorService trials = Executors.newVirtualThreadPerTaskExecutor();
    private final List<ModelRegistry> catalogs = new ArrayList<>();

    /** Names go to a server of our own that knows none, so that no test can reach beyond loopback. */
    @BeforeAll
    static void startVertx() throws IOException {
        DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        nameServer = socket;
        Thread.startVirtualThread(() -> denyNames(socket));
        vertx = Vertx.vertx(new VertxOptions()
                .setAddressResolverOptions(new AddressResolverOptions()
                        .addServer("127.0.0.1:" + socket.getLocalPort())
                        .setSearchDomains(List.of())));
    }

    private static void denyNames(DatagramSocket socket) {
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[1_500], 1_500);
                socket.receive(packet);
                packet.getData()[2] |= (byte) 0x80;
                packet.getData()[3] = (byte) 0x83;
                socket.send(packet);
            }
        } catch (IOException e) {
            // The socket was closed.
        }
    }

    @AfterAll
    static void stopVertx() {
        Await.awaitUninterruptibly(vertx.close());
        nameServer.close();
    }

    @AfterEach
    void closeAndCheckTheLedger() {
        trials.shutdownNow();
        trials.close();
        catalogs.forEach(ModelRegistry::close);
        provider.close();
        assertThat(meter.settled).hasSize(meter.opened.get());
    }

    /** In the text, {@code $URL} stands for the mock's base URL. */
    ModelRegistry catalog(String yaml) {
        InputProblems problems = new InputProblems();
        InputNode root = YamlReader.parse("shakedown.yaml", yaml.replace("$URL", provider.url()), problems)
                .orElseThrow();
        ModelRegistry catalog = ModelRegistry.read(
                root.get("providers"),
                root.get("models"),
                root.get("variants"),
                SHORT_NAMES,
                new HostMachine(variables, Path.of("")),
                new Secrets(),
                () -> vertx);
        catalogs.add(catalog);
        problems.throwIfAny();
        return catalog;
    }

    /** Each argument is some entries of a YAML flow mapping. Retries are quick unless they say otherwise. */
    Contestant contestant(String providerEntries, String modelEntries) {
        String url = providerEntries.contains("base_url") ? "" : "base_url: '$URL', ";
        String delay = providerEntries.contains("retry_delay") ? "" : "retry_delay: 1ms, ";
        return catalog("""
                providers: {lab: {api_key_env: LAB_KEY, %s}}
                models: {small: {provider: lab, id: tiny, %s}}
                """.formatted(url + delay + providerEntries, modelEntries))
                .contestant("small");
    }

    Contestant contestant() {
        return contestant("", "");
    }

    Model play(Contestant contestant) {
        return contestant.play(new TestingTrial(null), meter);
    }

    ModelReply ask(Contestant contestant) throws InterruptedException {
        return play(contestant).reply(HELLO);
    }

    Failure failure(Contestant contestant) {
        return failure(play(contestant), HELLO);
    }

    static Failure failure(Model model, ModelRequest request) {
        return org.junit.jupiter.api.Assertions.assertThrows(TrialFault.class, () -> model.reply(request))
                .failure();
    }

    <T> List<T> atOnce(int count, Callable<T> trial) throws InterruptedException, ExecutionException {
        List<T> results = new ArrayList<>();
        for (var result : trials.invokeAll(Collections.nCopies(count, trial))) {
            results.add(result.get());
        }
        return results;
    }

    void failOnceWith(MockReply first) {
        provider.script(request -> request.number() == 1 ? first : MockReply.chat(request, "fine"));
    }

    JsonNode lastBody() {
        return provider.requests().getLast().body();
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }
}
