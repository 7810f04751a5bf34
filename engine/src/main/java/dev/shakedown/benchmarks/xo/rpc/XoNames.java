package dev.shakedown.benchmarks.xo.rpc;

/** What every trial is told and finds, on the simulator and behind the XO proxy alike. */
public final class XoNames {
    public static final int PORT = 8080;
    public static final String USER = "admin@admin.net";
    /** It opens nothing but a trial's own simulator or XO proxy. */
    public static final String PASSWORD = "admin";

    public static final String POOL = "lab";
    public static final String TEMPLATE = "Ubuntu 22.04";
    public static final String NETWORK = "Pool-wide network associated with eth0";
    public static final String STORAGE = "Local storage";
    public static final String CLOUD_DRIVE = "XO CloudConfigDrive";

    private XoNames() {}
}
