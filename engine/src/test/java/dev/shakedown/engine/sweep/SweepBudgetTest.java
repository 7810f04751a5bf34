package dev.shakedown.engine.sweep;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.testing.QuickTier;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuickTier
class SweepBudgetTest {
    @Test
    void aBillAboveItsReservationRaisesThoseOfOpenCalls() throws Exception {
        SweepBudget budget = new SweepBudget(new BigDecimal("100"), Map.of());
        SweepBudget.Need need = new SweepBudget.Need(ONE, ONE, 1, ZERO);
        SweepBudget.TrialFunds first = budget.admit(0, need, 1).orElseThrow();
        SweepBudget.TrialFunds open = budget.admit(0, need, 1).orElseThrow();
        SweepBudget.TrialFunds third = budget.admit(0, need, 1).orElseThrow();
        open.reserve(ONE);
        first.settle(first.reserve(ONE), new BigDecimal("40"));

        // Forty are spent and forty may be, so a third call must wait for the open one, and then does not fit.
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().daemon().start(() -> {
            while (caller.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            open.settle(ONE, new BigDecimal("40"));
        });
        assertThatThrownBy(() -> third.reserve(ONE)).hasMessage("the budget is spent");
    }
}
