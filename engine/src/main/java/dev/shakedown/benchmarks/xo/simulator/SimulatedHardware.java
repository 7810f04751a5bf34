package dev.shakedown.benchmarks.xo.simulator;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;

/**
 * The simulated host. Sizes are in bytes.
 *
 * @param memory what is left for VMs beside the control domain
 * @param templateMinimum the template's dynamic minimum, down to which its VMs can be squeezed
 */
public record SimulatedHardware(long memory, int cores, long storage, long templateMinimum) {
    public static final long TEMPLATE_MEMORY = 4 * RpcJson.GIB;
    public static final SimulatedHardware DEFAULT =
            new SimulatedHardware(20 * RpcJson.GIB, 32, 900 * RpcJson.GIB, TEMPLATE_MEMORY);
    static final long CONTROL_DOMAIN = 4 * RpcJson.GIB;
}
