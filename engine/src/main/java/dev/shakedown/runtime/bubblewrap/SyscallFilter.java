package dev.shakedown.runtime.bubblewrap;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A seccomp program that turns down the calls which would get round a cap or a namespace. */
final class SyscallFilter {
    private static final int LOAD = 0x20;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_AT_LEAST = 0x35;
    private static final int IF_ANY_BIT = 0x45;
    private static final int RETURN = 0x06;

    private static final int NUMBER = 0;
    private static final int ARCHITECTURE = 4;
    private static final int FIRST_ARGUMENT = 16;

    private static final int ALLOW = 0x7fff0000;
    private static final int NOT_PERMITTED = 0x50000 | 1;
    private static final int NO_SUCH_CALL = 0x50000 | 38;
    private static final int NOT_SUPPORTED = 0x50000 | 95;

    private static final int X32_CALLS = 0x40000000;
    private static final int CLONE_NEWUSER = 0x10000000;
    private static final int AF_VSOCK = 40;

    private final ByteBuffer program = ByteBuffer.allocate(1024).order(ByteOrder.nativeOrder());
    private final boolean arm;

    private SyscallFilter(boolean arm) {
        this.arm = arm;
    }

    /** On a processor whose call numbers are not known here, the program allows everything. */
    static byte[] compile(String architecture) {
        SyscallFilter filter = new SyscallFilter(architecture.equals("aarch64"));
        if (filter.arm || architecture.equals("amd64")) {
            filter.addRules();
        }
        filter.add(RETURN, 0, 0, ALLOW);
        return Arrays.copyOf(filter.program.array(), filter.program.position());
    }

    private void addRules() {
        add(LOAD, 0, 0, ARCHITECTURE);
        add(IF_EQUAL, 1, 0, arm ? 0xc00000b7 : 0xc000003e);
        add(RETURN, 0, 0, NO_SUCH_CALL);
        add(LOAD, 0, 0, NUMBER);
        add(IF_AT_LEAST, 0, 1, X32_CALLS);
        add(RETURN, 0, 0, NO_SUCH_CALL);

        // These take disk faster than it can be measured, or memory that no process is charged for.
        refuse(285, 47, NOT_SUPPORTED); // fallocate
        refuse(319, 279, NO_SUCH_CALL); // memfd_create
        refuse(29, 194, NO_SUCH_CALL); // shmget
        // Keyrings and virtual machine sockets are shared with the host.
        refuse(248, 217, NO_SUCH_CALL); // add_key
        refuse(249, 218, NO_SUCH_CALL); // request_key
        refuse(250, 219, NO_SUCH_CALL); // keyctl
        refuseIf(41, 198, IF_EQUAL, AF_VSOCK); // socket
        // A filter cannot see what these do.
        refuse(425, 425, NO_SUCH_CALL); // io_uring_setup
        refuse(435, 435, NO_SUCH_CALL); // clone3
        refuse(101, 117, NOT_PERMITTED); // ptrace
        // A user namespace could mount a file system of any size.
        refuseIf(56, 220, IF_ANY_BIT, CLONE_NEWUSER); // clone
        refuseIf(272, 97, IF_ANY_BIT, CLONE_NEWUSER); // unshare
    }

    private void refuse(int onIntel, int onArm, int result) {
        add(IF_EQUAL, 0, 1, arm ? onArm : onIntel);
        add(RETURN, 0, 0, result);
    }

    private void refuseIf(int onIntel, int onArm, int test, int argument) {
        add(IF_EQUAL, 0, 4, arm ? onArm : onIntel);
        add(LOAD, 0, 0, FIRST_ARGUMENT);
        add(test, 0, 1, argument);
        add(RETURN, 0, 0, NOT_PERMITTED);
        add(RETURN, 0, 0, ALLOW);
    }

    private void add(int code, int skipIfTrue, int skipIfFalse, int operand) {
        program.putShort((short) code)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(operand);
    }
}
