package dev.shakedown.benchmarks.aws;

import dev.shakedown.benchmarks.terraform.TerraformPlatform;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An account to which the engine applies the code of a contestant's replies. */
final class AwsLink implements TerraformPlatform.Link {
    private final EmulatedAccount account;
    private final String afterStart;
    private final Set<String> types = new HashSet<>();

    AwsLink(EmulatedAccount account, String afterStart) {
        this.account = account;
        this.afterStart = afterStart;
    }

    @Override
    public Optional<PortBridge> bridge() {
        return Optional.of(account.emulator().bridge());
    }

    @Override
    public String begin() throws InterruptedException {
        account.setUp(afterStart);
        account.begin();
        return "The aws provider gets its credentials from the environment, and has full rights on the account "
                + AwsTools.ACCOUNT + ". The region is " + AwsTools.REGION + " unless the code names another.";
    }

    @Override
    public void afterCommands(Set<String> ids) {
        account.emulator().requireRunning();
        ids.stream().filter(id -> id.startsWith("aws_")).forEach(id -> types.add(id.substring(0, id.indexOf(' '))));
    }

    /** What exists counts, whichever blocks made it. */
    @Override
    public Set<String> inventoriedTypes() {
        return types;
    }

    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return Inventory.EMPTY.with(account.resources());
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        return account.observe();
    }

    @Override
    public Optional<MachineSession> machineForChecks(FileTree codeAndState) {
        SandboxFolder work = account.guest().scratch().folder("work");
        work.clear();
        work.write(codeAndState);
        return Optional.of(account);
    }

    @Override
    public void close() {
        account.close();
    }
}
