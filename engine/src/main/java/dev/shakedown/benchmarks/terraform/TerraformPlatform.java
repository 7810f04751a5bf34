package dev.shakedown.benchmarks.terraform;

import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Something for Terraform to manage, such as a hypervisor. It adds to what the plain environment has. */
public interface TerraformPlatform {
    TerraformPlatform NONE = (trial, scratch) -> Map::of;

    /** Makes the platform ready for a trial, before its starting code is applied. */
    Link connect(Trial trial, ScratchFolder scratch) throws InterruptedException;

    /** See {@link Environment#prepare}. */
    default Map<String, String> prepare() throws InterruptedException {
        return Map.of();
    }

    default Optional<String> skipReason() {
        return Optional.empty();
    }

    default List<ResourcePool.Claim> claims() {
        return List.of();
    }

    /** For each command, unless the task sets its own. */
    default Duration timeout() {
        return Duration.ofMinutes(2);
    }

    default List<TerraformProvider> providers() {
        return List.of();
    }

    default Optional<ToolWrapper> wrapper() {
        return Optional.empty();
    }

    /** False where scenarios are only planned, since applying one would change what the checks look at. */
    default boolean appliesScenarios() {
        return true;
    }

    /** Whether its links have a {@link Link#machineForChecks}, with the task's hidden files. */
    default boolean offersHidden() {
        return false;
    }

    /** The further keys of the task's {@code environment} that the platform reads itself. */
    default List<String> optionKeys() {
        return List.of();
    }

    /** What its links observe; see {@link Environment#observables}. */
    default Map<String, Set<String>> observables() {
        return Map.of();
    }

    /** The open session of a Terraform environment. */
    interface LinkedSession {
        Link link();
    }

    /** One trial's share of the platform. It is observed before any scenario runs, and may add to {@code before}. */
    interface Link extends Session {
        default Optional<PortBridge> bridge() {
            return Optional.empty();
        }

        /** Called once the starting state stands. It returns what the prompt says about the platform. */
        default String begin() throws InterruptedException {
            return "";
        }

        /**
         * Called after commands have run, however they ended.
         *
         * @param ids of each managed resource in the state, its type, a space and its id
         * @throws TrialFault if the platform failed meanwhile, so that the model is not blamed for it
         */
        default void afterCommands(Set<String> ids) throws InterruptedException {}

        /**
         * Changes things behind Terraform's back, once all else has been observed.
         *
         * @return whether it did, so that a plan can show what the code would do about it
         */
        default boolean driftLater() throws InterruptedException {
            return false;
        }

        /** The resource types that its inventory covers. The state may still hold one whose object is gone. */
        default Set<String> inventoriedTypes() {
            return Set.of();
        }

        /** Where command and script checks run, with these files in the working folder, if it has a place for them. */
        default Optional<MachineSession> machineForChecks(FileTree codeAndState) {
            return Optional.empty();
        }

        /** Asked once the model is done. */
        default Map<String, Double> scores() throws InterruptedException {
            return Map.of();
        }
    }
}
