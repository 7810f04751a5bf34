package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcParameters;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real server as one trial has it. Calls are checked, marked and counted, and only then sent. */
public final class XoProxy implements XoRpcApi {
    private static final List<String> TYPES =
            List.of("pool", "host", "SR", "network", "PIF", "VM-template", "VM", "VIF", "VBD", "VDI");

    private final XoRpcApi server;
    private final OwnershipMark mark;
    private final XoTrialLimits limits;
    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private final PoolObjects pool;
    private final AutoPowerOn autoPowerOn = new AutoPowerOn();
    private final VisibleXoObjects visibleObjects;
    private final AllowedXoMethods allowedMethods;
    private final XoUsageAccount usage;
    private final ReadWriteLock endLock = new ReentrantReadWriteLock();
    private volatile boolean unanswered;
    private boolean ended;

    public XoProxy(XoRpcApi server, BaseResources base, OwnershipMark mark, XoTrialLimits limits) {
        this.server = server;
        this.mark = mark;
        this.limits = limits;
        this.pool = new PoolObjects(server, base.pool());
        this.visibleObjects = new VisibleXoObjects(server, base, mark, made::contains);
        this.allowedMethods = new AllowedXoMethods(visibleObjects);
        this.usage = new XoUsageAccount(limits);
    }

    /** @throws TrialFault when the server or the pool is lost, or has no room for what the allowance covers */
    @Override
    public JsonNode call(String method, JsonNode params) throws InterruptedException {
        endLock.readLock().lockInterruptibly();
        try {
            if (ended) {
                throw RpcError.forbidden(method, "the trial is over");
            }
            return switch (method) {
                case "xo.getAllObjects" -> list(params);
                case "cloudConfig.getAll" -> RpcJson.tree(visibleObjects.owned("cloudConfig"));
                default -> change(method, params);
            };
        } finally {
            endLock.readLock().unlock();
        }
    }

    /** Waits for the calls under way and refuses further ones, so that nothing appears after the cleanup. */
    public void end() {
        endLock.writeLock().lock();
        try {
            ended = true;
        } finally {
            endLock.writeLock().unlock();
        }
    }

    /** Whether the server may still be making something, because the wait for its reply was cut short. */
    public boolean hasUnansweredCreations() {
        return unanswered;
    }

    private JsonNode list(JsonNode params) throws InterruptedException {
        String wanted = RpcJson.text(params.path("filter"), "type");
        List<JsonNode> objects = new ArrayList<>();
        for (String type : TYPES) {
            if (wanted.isEmpty() || wanted.equals(type)) {
                objects.addAll(visibleObjects.visible(type));
            }
        }
        objects.forEach(autoPowerOn::show);
        return RpcJson.select(objects, params);
    }

    private JsonNode change(String method, JsonNode params) throws InterruptedException {
        allowedMethods.check(method, params);
        List<Runnable> undo = new ArrayList<>();
        try {
            return perform(method, (ObjectNode) params.deepCopy(), undo);
        } catch (RpcError e) {
            undo.reversed().forEach(Runnable::run);
            if (e.code() == RpcError.NO_PERMISSION) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "xo.server's user may not call " + method + "; it must be an administrator");
            }
            // A pool that has dropped out causes errors of any kind, such as "no such object".
            boolean known = PoolOutages.explain(e);
            if (known || !pool.isListed()) {
                if (method.endsWith(".create") && (!known || PoolOutages.cutOff(e))) {
                    unanswered = true;
                }
                throw new TrialFault(
                        FailureCause.ENVIRONMENT_LOST, method + " failed on the pool's side: " + e.getMessage());
            }
            // Its data has the server's stack trace and the arguments of the hypervisor's call.
            throw e.code() == RpcError.UNMAPPED ? RpcError.unmapped(e.getMessage()) : e;
        } catch (TrialFault | InterruptedException e) {
            if (method.endsWith(".create")) {
                unanswered = true;
            }
            throw e;
        }
    }

    private JsonNode perform(String method, ObjectNode call, List<Runnable> undo) throws InterruptedException {
        RpcParameters params = new RpcParameters(call);
        String id = RpcJson.id(call);
        Runnable after = () -> {};
        switch (method) {
            case "vm.create" -> {
                return create(call, undo);
            }
            case "vm.start" -> {
                undo.add(usage.start(id));
                return start(call);
            }
            case "vm.set" -> {
                long size = XoUsageAccount.memory(params);
                undo.add(usage.grow(id, size));
                Consumer<String> note = autoPowerOn.withhold(call);
                after = () -> {
                    note.accept(id);
                    if (params.has("memoryMax")) {
                        usage.setSize(id, size);
                    }
                };
            }
            case "vm.stop", "vm.suspend" -> after = () -> usage.stop(id);
            case "vm.delete" -> after = () -> usage.forget(id);
            case "disk.create" -> undo.add(usage.addDisk(params.text("vm"), params.number("size", 1)));
            case "vdi.set", "vdi.delete" -> {
                String vm = ownedWith("VBD", "VDI", id)
                        .map(drive -> RpcJson.text(drive, "VM"))
                        .orElse("");
                long size = ownedWith("VDI", "id", id)
                        .map(disk -> RpcJson.number(disk, "/size"))
                        .orElse(0L);
                if (params.has("size")) {
                    undo.add(usage.addDisk(vm, Math.max(0, params.number("size", 1) - size)));
                }
                after = method.equals("vdi.delete") ? () -> usage.removeDisk(vm, size) : after;
            }
            case "network.create" -> {
                if (!limits.networks()) {
                    throw RpcError.forbidden(method, "use the networks that are there");
                }
                undo.add(usage.addObject());
                return own(
                        server.call(method, call.put("description", mark.append(RpcJson.text(call, "description")))));
            }
            case "network.set" -> {
                if (params.has("name_description")) {
                    call.put("name_description", mark.append(params.anyText("name_description")));
                } else {
                    call.remove("name_description");
                }
            }
            case "cloudConfig.create" -> {
                undo.add(usage.addObject());
                server.call(method, call.put("name", mark.append(params.text("name"))));
                return RpcJson.DONE;
            }
            case "network.delete", "cloudConfig.delete" -> after = usage::removeObject;
            default -> {}
        }
        JsonNode result = server.call(method, call);
        after.run();
        return result;
    }

    private JsonNode create(ObjectNode call, List<Runnable> undo) throws InterruptedException {
        RpcParameters params = new RpcParameters(call);
        String draft = UUID.randomUUID().toString();
        undo.add(usage.addObject());
        undo.add(usage.grow(draft, Math.max(params.number("memoryMax", 1), XoUsageAccount.memory(params))));
        for (JsonNode disk : Stream.of("existingDisks", "VDIs")
                .flatMap(key -> call.path(key).valueStream())
                .toList()) {
            undo.add(usage.addDisk(draft, new RpcParameters(disk).number("size", 1)));
        }
        if (params.flag("bootAfterCreate")) {
            try {
                undo.add(usage.start(draft));
            } catch (RpcError full) {
                // As on a full host, the VM is made and stays halted.
                call.put("bootAfterCreate", false).remove("destroyCloudConfigVdiAfterBoot");
            }
        }
        call.set(
                "tags",
                RpcJson.tree(Stream.concat(Stream.of(mark.tag()), RpcJson.texts(call, "tags").stream())
                        .toList()));
        Consumer<String> note = autoPowerOn.withhold(call);
        JsonNode id = own(server.call("vm.create", call));
        note.accept(id.asString());
        usage.rename(draft, id.asString());
        return id;
    }

    private JsonNode start(JsonNode call) throws InterruptedException {
        try {
            return server.call("vm.start", call);
        } catch (RpcError e) {
            if (e.code() == RpcError.NO_HOSTS && fitsAnEmptyHost(RpcJson.id(call))) {
                throw new TrialFault(
                        FailureCause.ENVIRONMENT_LOST,
                        "the pool had no room for a VM that was within the trial's quota");
            }
            throw e;
        }
    }

    /** A VM that is larger than every host is the model's own doing. */
    private boolean fitsAnEmptyHost(String id) throws InterruptedException {
        JsonNode vm = ownedWith("VM", "id", id).orElseGet(RpcJson::object);
        return visibleObjects.visible("host").stream()
                .anyMatch(host -> RpcJson.number(host, "/cpus/cores") >= RpcJson.number(vm, "/CPUs/max")
                        && RpcJson.number(host, "/memory/size") > RpcJson.number(vm, "/memory/dynamic/0"));
    }

    private JsonNode own(JsonNode id) {
        made.add(id.asString());
        return id;
    }

    private Optional<JsonNode> ownedWith(String type, String key, String value) throws InterruptedException {
        return visibleObjects.owned(type).stream()
                .filter(object -> RpcJson.text(object, key).equals(value))
                .findFirst();
    }
}
