package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcServer;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One trial's Xen Orchestra: served to its sandbox, and read back for its checks. */
final class XoLink implements TerraformPlatform.Link {
    private static final String CONTEXT = JarResources.text(XoLink.class, "context.txt");

    private final boolean simulated;
    private final XoTarget.Share share;
    private final PortBridge bridge;
    private final WorldBuilder worldBuilder;
    private final XoCallObserver observer;
    private final RpcServer server;
    private final VmExaminer examiner;
    private final XoRequestLog requests = new XoRequestLog();
    private Set<String> seeded = Set.of();
    private Set<String> managed = Set.of();
    private Map<String, ObjectNode> original = Map.of();
    private @Nullable JsonNode before;

    /** Adds to what checks see of a VM, once the model is done. */
    @FunctionalInterface
    interface VmExaminer {
        void examine(ObjectNode vm) throws InterruptedException;
    }

    XoLink(
            XoTarget target,
            XoTarget.Share share,
            XoOptions options,
            Trial trial,
            PortBridge bridge,
            VmExaminer examiner) {
        this.examiner = examiner;
        this.simulated = target.isSimulated();
        this.share = share;
        this.bridge = bridge;
        this.worldBuilder = new WorldBuilder(share.api(), options, trial.variables());
        XoCallObserver callObserver = new XoCallObserver(
                simulated ? new OrderedStarts(share.api(), System::nanoTime) : share.api(), options.uses());
        this.observer = callObserver;
        this.server = new RpcServer(
                target.vertx(),
                new HttpServerOptions(),
                new XoAccount(XoNames.USER, XoNames.PASSWORD),
                callObserver,
                request -> {
                    boolean upload = String.valueOf(request.path()).startsWith("/rest/v0/srs/");
                    if (upload) {
                        callObserver.noteUnsupported("vdi", "the REST API to upload a disk");
                    }
                    request.response().setStatusCode(upload ? 501 : 404).end();
                });
    }

    void open() throws InterruptedException {
        server.listen(SocketAddress.domainSocketAddress(bridge.socket().toString()));
        try {
            worldBuilder.populate();
        } catch (RpcError e) {
            throw unbuildable(e);
        }
        seeded = share.api().objects("VM").stream().map(RpcJson::id).collect(Collectors.toSet());
    }

    @Override
    public Optional<PortBridge> bridge() {
        return Optional.of(bridge);
    }

    @Override
    public String begin() throws InterruptedException {
        String ids = worldBuilder.revealedIds().entrySet().stream()
                .map(vm -> "\n- The VM " + Json.write(vm.getKey()) + " has the id " + vm.getValue() + ".")
                .collect(Collectors.joining());
        try {
            worldBuilder.drift();
        } catch (RpcError e) {
            throw unbuildable(e);
        }
        XoInventory inventory = new XoInventory(share.api(), observer);
        original = inventory.vms().stream().collect(Collectors.toMap(vm -> RpcJson.text(vm, "uuid"), vm -> vm));
        before = RpcJson.object("vms", vms(inventory))
                .and("hosts", inventory.hosts())
                .and("networks", inventory.networks());
        List<JsonNode> vms = share.api().objects("VM");
        requests.add(List.of(), vms);
        long used = vms.stream()
                .filter(RpcJson::isResident)
                .mapToLong(vm -> RpcJson.number(vm, "/memory/dynamic/1"))
                .sum();
        return Placeholders.fill(
                        CONTEXT,
                        Map.ofEntries(
                                Map.entry("port", XoNames.PORT),
                                Map.entry("user", XoNames.USER),
                                Map.entry("password", XoNames.PASSWORD),
                                Map.entry("pool", XoNames.POOL),
                                Map.entry("template", XoNames.TEMPLATE),
                                Map.entry("disk", gib(worldBuilder.templateDisk())),
                                Map.entry("network", XoNames.NETWORK),
                                Map.entry("storage", XoNames.STORAGE),
                                Map.entry("memory", gib(share.memory())),
                                Map.entry("free", gib(Math.max(0, share.memory() - used))),
                                Map.entry(
                                        "cores",
                                        inventory.hosts().stream()
                                                .mapToLong(host -> RpcJson.number(host, "/cores"))
                                                .max()
                                                .orElse(0))))
                + ids;
    }

    @Override
    public void afterCommands(Set<String> ids) throws InterruptedException {
        observer.throwIfFailed();
        managed = ids;
        List<XoCallObserver.Call> calls = observer.takeCalls();
        if (before != null) {
            requests.add(calls, share.api().objects("VM"));
        }
    }

    @Override
    public Map<String, Double> scores() throws InterruptedException {
        return Map.of("orphaned_vms", (double)
                orphans(vms(new XoInventory(share.api(), observer))).size());
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        XoInventory inventory = new XoInventory(share.api(), observer);
        List<ObjectNode> vms = vms(inventory);
        share.finish();
        for (ObjectNode vm : vms) {
            examiner.examine(vm);
        }
        return Json.readObject(Json.write(RpcJson.object("vms", vms)
                .and("orphans", orphans(vms))
                .and("hosts", inventory.hosts())
                .and("networks", inventory.networks())
                .and("before", before)
                .and("after_drift", List.of())
                .and("requested", requests.describe())
                .and("capacity_gib", XoInventory.gib(share.memory()))
                .and("simulated", simulated)));
    }

    /** The server's own word, which also covers what Terraform does not manage. */
    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        XoInventory inventory = new XoInventory(share.api(), observer);
        return Inventory.EMPTY
                .with(inventory.vms().stream()
                        .map(vm -> item("vm/", settings(vm)))
                        .toList())
                .with(inventory.networks().stream()
                        .map(network -> item("network/", network))
                        .toList());
    }

    @Override
    public Set<String> inventoriedTypes() {
        return Set.of("xenorchestra_vm", "xenorchestra_network", "xenorchestra_bonded_network");
    }

    private static Inventory.Item item(String prefix, JsonNode object) {
        Map<String, Object> fields = new TreeMap<>(Json.readObject(Json.write(object)));
        return new Inventory.Item(
                Inventory.Kind.RESOURCE, prefix + fields.remove("name"), String.valueOf(fields.remove("uuid")), fields);
    }

    @Override
    public boolean driftLater() throws InterruptedException {
        try {
            return worldBuilder.driftLater();
        } catch (RpcError e) {
            if (vms(new XoInventory(share.api(), observer)).stream()
                    .noneMatch(vm -> RpcJson.flag(vm, "created") || RpcJson.flag(vm, "changed"))) {
                throw unbuildable(e);
            }
            // The model's own work can be the cause, as when it has filled the host.
            return false;
        }
    }

    XoWebAccess webAccess() throws InterruptedException {
        return share.webAccess();
    }

    @Override
    public void close() {
        try (share) {
            server.close();
        }
    }

    private List<ObjectNode> vms(XoInventory inventory) {
        return inventory.vms().stream()
                .map(vm -> {
                    String id = RpcJson.text(vm, "uuid");
                    ObjectNode earlier = original.get(id);
                    boolean changed = earlier != null && !settings(earlier).equals(settings(vm));
                    return vm.put("managed", managed.contains("xenorchestra_vm " + id))
                            .put("seeded", seeded.contains(id))
                            .put("created", earlier == null)
                            .put("changed", changed);
                })
                .toList();
    }

    /** A real guest reports its addresses when it pleases. */
    private static JsonNode settings(ObjectNode vm) {
        return vm.deepCopy().without("addresses");
    }

    private static List<ObjectNode> orphans(List<ObjectNode> vms) {
        return vms.stream()
                .filter(vm -> RpcJson.flag(vm, "created") && !RpcJson.flag(vm, "managed"))
                .toList();
    }

    private TrialFault unbuildable(RpcError error) {
        return new TrialFault(
                simulated ? FailureCause.BROKEN_FIXTURE : FailureCause.SETUP_FAILED,
                "the environment's networks, vms or drift cannot be made: " + error.getMessage());
    }

    private static String gib(long bytes) {
        return BigDecimal.valueOf(XoInventory.gib(bytes))
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
