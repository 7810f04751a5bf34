package dev.shakedown.benchmarks.xo.rpc;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A refusal, with Xen Orchestra's own code and words. */
public final class RpcError extends RuntimeException {
    public static final int NO_SUCH_OBJECT = 1;
    public static final int NO_PERMISSION = 2;
    public static final int NO_HOSTS = 7;
    public static final int POOL_SIGN_IN_FAILED = 8;
    public static final int SERVER_UNREACHABLE = 9;
    public static final int POOL_UPGRADING = 15;
    public static final int HOST_OFFLINE = 18;
    public static final int NO_SUCH_METHOD = -32601;
    public static final int UNMAPPED = -32000;

    private final int code;
    private final transient @Nullable JsonNode data;

    public RpcError(int code, String message, @Nullable JsonNode data) {
        super(message, null, true, false);
        this.code = code;
        this.data = data;
    }

    public static RpcError noSuch(String type, String id) {
        return new RpcError(
                NO_SUCH_OBJECT,
                "no such " + type + " " + id,
                RpcJson.object("id", id).and("type", type));
    }

    public static RpcError forbidden(String operation, String reason) {
        return new RpcError(
                5, "forbidden operation: " + operation + ": " + reason, RpcJson.object("operation", operation));
    }

    /** All that a client learns of a start without enough memory or cores. */
    public static RpcError noHosts() {
        return new RpcError(NO_HOSTS, "no hosts available", null);
    }

    public static RpcError invalid(String key, String complaint) {
        return new RpcError(
                10,
                "invalid parameters",
                RpcJson.object(
                        "errors",
                        List.of(RpcJson.object("instancePath", "/" + key).and("message", complaint))));
    }

    public static RpcError missing(String method) {
        return new RpcError(NO_SUCH_METHOD, "method not found: " + method, null);
    }

    /** An error that has no code of its own, such as most of the hypervisor's. */
    public static RpcError unmapped(String message) {
        return new RpcError(
                UNMAPPED, message, RpcJson.object("message", message).and("name", "Error"));
    }

    static RpcError read(JsonNode error) {
        return new RpcError((int) RpcJson.number(error, "/code"), RpcJson.text(error, "message"), error.get("data"));
    }

    public int code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    ObjectNode write() {
        ObjectNode error = RpcJson.object("code", code).and("message", getMessage());
        return data == null ? error : error.set("data", data);
    }
}
