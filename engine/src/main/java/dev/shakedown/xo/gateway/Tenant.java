package dev.shakedown.xo.gateway;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Params;
import dev.shakedown.xo.rpc.RpcError;
import dev.shakedown.xo.rpc.Wire;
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
public final class Tenant implements Api {
    private static final List<String> TYPES =
            List.of("pool", "host", "SR", "network", "PIF", "VM-template", "VM", "VIF", "VBD", "VDI");

    private final Api server;
    private final Mark mark;
    private final Allowance allowance;
    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private final PoolObjects pool;
    private final AutoPowerOn autoPowerOn = new AutoPowerOn();
    private final View view;
    private final Policy policy;
    private final Quota quota;
    private final ReadWriteLock gate = new ReentrantReadWriteLock();
    private volatile boolean unanswered;
    private boolean ended;

    public Tenant(Api server, Grounds grounds, Mark mark, Allowance allowance) {
        this.server = server;
        this.mark = mark;
        this.allowance = allowance;
        this.pool = new PoolObjects(server, grounds.pool());
        this.view = new View(server, grounds, mark, made::contains);
        this.policy = new Policy(view);
        this.quota = new Quota(allowance);
    }

    /** @throws Fault when the server or the pool is lost, or has no room for what the allowance covers */
    @Override
    public JsonNode call(String method, JsonNode params) throws InterruptedException {
        gate.readLock().lockInterruptibly();
        try {
            if (ended) {
                throw RpcError.forbidden(method, "the trial is over");
            }
            return switch (method) {
                case "xo.getAllObjects" -> list(params);
                case "cloudConfig.getAll" -> Wire.tree(view.owned("cloudConfig"));
                default -> change(method, params);
            };
        } finally {
            gate.readLock().unlock();
        }
    }

    /** Waits for the calls under way and refuses further ones, so that nothing appears after the cleanup. */
    public void end() {
        gate.writeLock().lock();
        try {
            ended = true;
        } finally {
            gate.writeLock().unlock();
        }
    }

    /** Whether the server may still be making something, because the wait for its reply was cut short. */
    public boolean hasUnansweredCreations() {
        return unanswered;
    }

    private JsonNode list(JsonNode params) throws InterruptedException {
        String wanted = Wire.text(params.path("filter"), "type");
        List<JsonNode> objects = new ArrayList<>();
        for (String type : TYPES) {
            if (wanted.isEmpty() || wanted.equals(type)) {
                objects.addAll(view.visible(type));
            }
        }
        objects.forEach(autoPowerOn::show);
        return Wire.select(objects, params);
    }

    private JsonNode change(String method, JsonNode params) throws InterruptedException {
        policy.check(method, params);
        List<Runnable> undo = new ArrayList<>();
        try {
            return perform(method, (ObjectNode) params.deepCopy(), undo);
        } catch (RpcError e) {
            undo.reversed().forEach(Runnable::run);
            if (e.code() == RpcError.NO_PERMISSION) {
                throw new Fault(
                        Cause.SETUP_FAILED,
                        "xo.server's user may not call " + method + "; it must be an administrator");
            }
            // A pool that has dropped out causes errors of any kind, such as "no such object".
            boolean known = PoolOutages.explain(e);
            if (known || !pool.isInSight()) {
                if (method.endsWith(".create") && (!known || PoolOutages.cutOff(e))) {
                    unanswered = true;
                }
                throw new Fault(Cause.ENVIRONMENT_LOST, method + " failed on the pool's side: " + e.getMessage());
            }
            // Its data has the server's stack trace and the arguments of the hypervisor's call.
            throw e.code() == RpcError.UNMAPPED ? RpcError.unmapped(e.getMessage()) : e;
        } catch (Fault | InterruptedException e) {
            if (method.endsWith(".create")) {
                unanswered = true;
            }
            throw e;
        }
    }

    private JsonNode perform(String method, ObjectNode call, List<Runnable> undo) throws InterruptedException {
        Params params = new Params(call);
        String id = Wire.id(call);
        Runnable after = () -> {};
        switch (method) {
            case "vm.create" -> {
                return create(call, undo);
            }
            case "vm.start" -> {
                undo.add(quota.start(id));
                return start(call);
            }
            case "vm.set" -> {
                long size = Quota.memory(params);
                undo.add(quota.grow(id, size));
                Consumer<String> note = autoPowerOn.withhold(call);
                after = () -> {
                    note.accept(id);
                    if (params.has("memoryMax")) {
                        quota.setSize(id, size);
                    }
                };
            }
            case "vm.stop", "vm.suspend" -> after = () -> quota.stop(id);
            case "vm.delete" -> after = () -> quota.forget(id);
            case "disk.create" -> undo.add(quota.addDisk(params.text("vm"), params.number("size", 1)));
            case "vdi.set", "vdi.delete" -> {
                String vm = ownedWith("VBD", "VDI", id)
                        .map(drive -> Wire.text(drive, "VM"))
                        .orElse("");
                long size = ownedWith("VDI", "id", id)
                        .map(disk -> Wire.number(disk, "/size"))
                        .orElse(0L);
                if (params.has("size")) {
                    undo.add(quota.addDisk(vm, Math.max(0, params.number("size", 1) - size)));
                }
                after = method.equals("vdi.delete") ? () -> quota.removeDisk(vm, size) : after;
            }
            case "network.create" -> {
                if (!allowance.networks()) {
                    throw RpcError.forbidden(method, "use the networks that are there");
                }
                undo.add(quota.addObject());
                return own(server.call(method, call.put("description", mark.append(Wire.text(call, "description")))));
            }
            case "network.set" -> {
                if (params.has("name_description")) {
                    call.put("name_description", mark.append(params.anyText("name_description")));
                } else {
                    call.remove("name_description");
                }
            }
            case "cloudConfig.create" -> {
                undo.add(quota.addObject());
                server.call(method, call.put("name", mark.append(params.text("name"))));
                return Wire.DONE;
            }
            case "network.delete", "cloudConfig.delete" -> after = quota::removeObject;
            default -> {}
        }
        JsonNode result = server.call(method, call);
        after.run();
        return result;
    }

    private JsonNode create(ObjectNode call, List<Runnable> undo) throws InterruptedException {
        Params params = new Params(call);
        String draft = UUID.randomUUID().toString();
        undo.add(quota.addObject());
        undo.add(quota.grow(draft, Math.max(params.number("memoryMax", 1), Quota.memory(params))));
        for (JsonNode disk : Stream.of("existingDisks", "VDIs")
                .flatMap(key -> call.path(key).valueStream())
                .toList()) {
            undo.add(quota.addDisk(draft, new Params(disk).number("size", 1)));
        }
        if (params.flag("bootAfterCreate")) {
            try {
                undo.add(quota.start(draft));
            } catch (RpcError full) {
                // As on a full host, the VM is made and stays halted.
                call.put("bootAfterCreate", false).remove("destroyCloudConfigVdiAfterBoot");
            }
        }
        call.set(
                "tags",
                Wire.tree(Stream.concat(Stream.of(mark.tag()), Wire.texts(call, "tags").stream())
                        .toList()));
        Consumer<String> note = autoPowerOn.withhold(call);
        JsonNode id = own(server.call("vm.create", call));
        note.accept(id.asString());
        quota.rename(draft, id.asString());
        return id;
    }

    private JsonNode start(JsonNode call) throws InterruptedException {
        try {
            return server.call("vm.start", call);
        } catch (RpcError e) {
            if (e.code() == RpcError.NO_HOSTS && fitsAnEmptyHost(Wire.id(call))) {
                throw new Fault(
                        Cause.ENVIRONMENT_LOST, "the pool had no room for a VM that was within the trial's quota");
            }
            throw e;
        }
    }

    /** A VM that is larger than every host is the model's own doing. */
    private boolean fitsAnEmptyHost(String id) throws InterruptedException {
        JsonNode vm = ownedWith("VM", "id", id).orElseGet(Wire::object);
        return view.visible("host").stream()
                .anyMatch(host -> Wire.number(host, "/cpus/cores") >= Wire.number(vm, "/CPUs/max")
                        && Wire.number(host, "/memory/size") > Wire.number(vm, "/memory/dynamic/0"));
    }

    private JsonNode own(JsonNode id) {
        made.add(id.asString());
        return id;
    }

    private Optional<JsonNode> ownedWith(String type, String key, String value) throws InterruptedException {
        return view.owned(type).stream()
                .filter(object -> Wire.text(object, key).equals(value))
                .findFirst();
    }
}
