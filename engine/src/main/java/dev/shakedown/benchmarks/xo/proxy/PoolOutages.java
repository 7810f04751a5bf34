package dev.shakedown.benchmarks.xo.proxy;

import dev.shakedown.benchmarks.xo.rpc.RpcError;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows the errors that no checked call can bring about. Only a message's start counts, since the rest may quote the call. */
final class PoolOutages {
    private static final Set<Integer> CODES = Set.of(
            RpcError.POOL_SIGN_IN_FAILED, RpcError.SERVER_UNREACHABLE, RpcError.POOL_UPGRADING, RpcError.HOST_OFFLINE);
    private static final Pattern REFUSED = Pattern.compile("HOST_OFFLINE|HOST_STILL_BOOTING|CANNOT_CONTACT_HOST"
            + "|HOST_IS_SLAVE|HOST_NOT_LIVE|HOST_DISABLED|SESSION_INVALID|SR_HAS_NO_PBDS|SR_NOT_ATTACHED"
            + "|(connect|getaddrinfo) E[A-Z]+|no connection found for object");
    private static final Pattern CUT_OFF = Pattern.compile(
            "(read|write) E[A-Z]+|socket hang up|other side closed|disconnected$|HTTP connection has timed out");

    private PoolOutages() {}

    static boolean explain(RpcError error) {
        return CODES.contains(error.code())
                || REFUSED.matcher(error.getMessage()).lookingAt()
                || cutOff(error);
    }

    /** Whether the pool may have gone on with the call, after Xen Orchestra stopped hearing from it. */
    static boolean cutOff(RpcError error) {
        return error.code() == RpcError.SERVER_UNREACHABLE
                || CUT_OFF.matcher(error.getMessage()).lookingAt();
    }
}
