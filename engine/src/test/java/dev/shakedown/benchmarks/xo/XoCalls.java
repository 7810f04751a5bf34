package dev.shakedown.benchmarks.xo;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Short forms of the calls that tests make most. */
public record XoCalls(XoRpcApi api) {
    public String id(String type, String name) throws InterruptedException {
        return RpcJson.id(api.objects(type).stream()
                .filter(object -> RpcJson.name(object).equals(name))
                .findFirst()
                .orElseThrow());
    }

    public ObjectNode creation(String name, int gib) throws InterruptedException {
        return RpcJson.object("template", id("VM-template", XoNames.TEMPLATE))
                .and("name_label", name)
                .and("memoryMax", gib * RpcJson.GIB)
                .and("VIFs", List.of(Map.of("network", id("network", XoNames.NETWORK))));
    }

    public String create(String name, int gib) throws InterruptedException {
        return api.call("vm.create", creation(name, gib)).asString();
    }

    public String boot(String name, int gib) throws InterruptedException {
        String id = create(name, gib);
        on("vm.start", id);
        return id;
    }

    public JsonNode on(String method, String id, Object... more) throws InterruptedException {
        ObjectNode params = RpcJson.object();
        for (int at = 0; at < more.length; at += 2) {
            params.set((String) more[at], RpcJson.tree(more[at + 1]));
        }
        return api.call(method, params.put("id", id));
    }

    public JsonNode get(String id) throws InterruptedException {
        return api.call("xo.getAllObjects", RpcJson.object()).path(id);
    }

    public List<String> names() throws InterruptedException {
        return api.objects("VM").stream().map(RpcJson::name).sorted().toList();
    }
}
