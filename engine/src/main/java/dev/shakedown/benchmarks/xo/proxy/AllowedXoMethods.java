package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The methods that change something, and the parameters that they may have. All else is refused. */
record AllowedXoMethods(VisibleXoObjects visibleObjects) {
    private static final ParameterRule.Fields NOTHING = new ParameterRule.Fields(Map.of());
    private static final ParameterRule VM = new ParameterRule.Owned("VM");
    private static final ParameterRule STORAGE = new ParameterRule.Visible("SR");
    private static final ParameterRule NETWORK = new ParameterRule.Visible("network");
    private static final ParameterRule TEXTS = new ParameterRule.Each(new ParameterRule.Plain());

    private static final ParameterRule.Fields SETTINGS = NOTHING.plain(
                    "name_label name_description CPUs coresPerSocket memoryMin memoryMax memoryStaticMax startDelay")
            .plain("auto_poweron high_availability expNestedHvm secureBoot hvmBootFirmware vga videoram")
            .with("affinityHost", new ParameterRule.Visible("host"))
            .with("blockedOperations", TEXTS)
            .with("xenStoreData", TEXTS);
    private static final ParameterRule DISKS =
            new ParameterRule.Each(NOTHING.plain("name_label name_description size type userdevice destroy")
                    .with("SR", STORAGE)
                    .with("$SR", STORAGE));
    private static final ParameterRule.Fields CARD = NOTHING.plain("mac").with("network", NETWORK);

    private static final Map<String, ParameterRule> METHODS = Map.ofEntries(
            Map.entry(
                    "vm.create",
                    SETTINGS.plain(
                                    "bootAfterCreate clone coreOs cloudConfig networkConfig destroyCloudConfigVdiAfterBoot")
                            .with("template", new ParameterRule.Visible("VM-template"))
                            .with("tags", TEXTS)
                            .with("existingDisks", DISKS)
                            .with("VDIs", DISKS)
                            .with("VIFs", new ParameterRule.Each(CARD))),
            Map.entry("vm.set", SETTINGS.with("id", VM)),
            Map.entry("vm.start", own("VM")),
            Map.entry("vm.stop", own("VM").plain("force")),
            Map.entry("vm.pause", own("VM")),
            Map.entry("vm.suspend", own("VM")),
            Map.entry("vm.delete", own("VM")),
            Map.entry("vm.ejectCd", own("VM")),
            Map.entry("vm.createInterface", CARD.with("vm", VM)),
            Map.entry("tag.add", own("VM").plain("tag")),
            Map.entry("tag.remove", own("VM").plain("tag")),
            Map.entry("vif.connect", own("VIF")),
            Map.entry("vif.disconnect", own("VIF")),
            Map.entry("vif.delete", own("VIF")),
            Map.entry(
                    "disk.create",
                    NOTHING.plain("name size").with("sr", STORAGE).with("vm", VM)),
            Map.entry("vbd.connect", own("VBD")),
            Map.entry("vbd.disconnect", own("VBD")),
            Map.entry("vdi.set", own("VDI").plain("name_label name_description size")),
            Map.entry("vdi.delete", own("VDI")),
            Map.entry(
                    "network.create",
                    NOTHING.plain("name description mtu nbd vlan")
                            .with("pool", new ParameterRule.Visible("pool"))
                            .with("pif", new ParameterRule.Visible("PIF"))),
            Map.entry("network.set", own("network").plain("name_label name_description automatic defaultIsLocked nbd")),
            Map.entry("network.delete", own("network")),
            Map.entry("cloudConfig.create", NOTHING.plain("name template")),
            Map.entry("cloudConfig.delete", own("cloudConfig")));

    /** @throws RpcError unless the call may go to the server. Another's object is refused as if it did not exist. */
    void check(String method, JsonNode params) throws InterruptedException {
        ParameterRule rule = METHODS.get(method);
        if (rule == null) {
            throw RpcError.missing(method);
        }
        check(rule, "params", params);
        if (OwnershipMark.isReserved(RpcJson.text(params, "tag"))
                || RpcJson.texts(params, "tags").stream().anyMatch(OwnershipMark::isReserved)) {
            throw RpcError.forbidden(method, "that tag is reserved");
        }
    }

    private void check(ParameterRule rule, String key, JsonNode value) throws InterruptedException {
        if (value.isNull()) {
            return;
        }
        switch (rule) {
            case ParameterRule.Plain() -> require(value.isValueNode(), key, "must be a plain value");
            case ParameterRule.Visible(String type) -> requireAmong(visibleObjects.visible(type), type, key, value);
            case ParameterRule.Owned(String type) -> requireAmong(visibleObjects.owned(type), type, key, value);
            case ParameterRule.Each(ParameterRule item) -> {
                require(value.isContainer(), key, "must be array or object");
                for (JsonNode element : value) {
                    check(item, key, element);
                }
            }
            case ParameterRule.Fields(Map<String, ParameterRule> rules) -> {
                require(value.isObject(), key, "must be object");
                for (Map.Entry<String, ParameterRule> field : rules.entrySet()) {
                    require(
                            !(field.getValue() instanceof ParameterRule.Owned) || value.hasNonNull(field.getKey()),
                            field.getKey(),
                            "is required");
                }
                for (Map.Entry<String, JsonNode> field : value.properties()) {
                    ParameterRule inner = rules.get(field.getKey());
                    if (inner != null) {
                        check(inner, field.getKey(), field.getValue());
                    } else {
                        require(
                                field.getValue().isNull()
                                        && Set.of("cpuCap", "cpuWeight", "resourceSet")
                                                .contains(field.getKey()),
                                field.getKey(),
                                "is not allowed here");
                    }
                }
            }
        }
    }

    private static void requireAmong(List<JsonNode> objects, String type, String key, JsonNode id) {
        require(id.isString(), key, "must be string");
        if (objects.stream().map(RpcJson::id).noneMatch(id.stringValue()::equals)) {
            throw RpcError.noSuch(type, id.stringValue());
        }
    }

    private static void require(boolean condition, String key, String problem) {
        if (!condition) {
            throw RpcError.invalid(key, problem);
        }
    }

    private static ParameterRule.Fields own(String type) {
        return NOTHING.with("id", new ParameterRule.Owned(type));
    }
}
