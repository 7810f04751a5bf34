package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.InputNode;
import java.util.Optional;

/** A check that looks at the open environment's files or shell. */
interface MachineCheck extends Check {
    CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException;

    /** This check, where and when its keys {@code instance} and {@code before_restart} say. */
    default MachineCheck placed(InputNode node, CheckScope scope) {
        MachineCheck placed = inInstance(node, scope);
        if (!node.get("before_restart").flag().orElse(false)) {
            return placed;
        }
        Environment environment = scope.environment();
        if (environment != null && !environment.restartsBeforeChecks()) {
            node.get("before_restart").problem("'before_restart' needs an environment with 'restart: true'");
        }
        return new BeforeRestart(placed);
    }

    private MachineCheck inInstance(InputNode node, CheckScope scope) {
        Optional<String> name = node.get("instance").text();
        if (name.isEmpty()) {
            return this;
        }
        Environment environment = scope.environment();
        if (environment != null && !environment.offersInstance(name.get())) {
            node.get("instance").problem("the environment has no instance '" + name.get() + "'");
        }
        return new InInstance(this, name.get());
    }

    record BeforeRestart(MachineCheck inner) implements MachineCheck {
        @Override
        public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
            return inner.check(machine, evidence);
        }

        @Override
        public boolean beforeRestart() {
            return true;
        }

        @Override
        public boolean hasParts() {
            return inner.hasParts();
        }

        @Override
        public Optional<String> checkedInstance() {
            return inner.checkedInstance();
        }
    }

    /** @param instance may hold placeholders */
    record InInstance(MachineCheck inner, String instance) implements MachineCheck {
        @Override
        public CheckVerdict check(MachineSession machine, Evidence evidence) throws InterruptedException {
            return inner.check(machine.instance(Placeholders.fill(instance, evidence.variables())), evidence);
        }

        @Override
        public boolean hasParts() {
            return inner.hasParts();
        }

        @Override
        public Optional<String> checkedInstance() {
            return inner.checkedInstance().map(own -> instance);
        }
    }

    @Override
    default CheckVerdict check(Evidence evidence) throws InterruptedException {
        if (evidence.session() instanceof MachineSession machine) {
            return check(machine, evidence);
        }
        throw new TrialFault(FailureCause.BROKEN_CHECK, "the check needs an open environment with files and a shell");
    }

    @Override
    default boolean live() {
        return true;
    }
}
