package dev.shakedown.spi;

import java.util.Optional;

/** Records and charges requests that leave the machine. */
public interface CallMeter {
    /** Records nothing. */
    CallMeter NONE = request -> new Charge() {
        @Override
        public void replied(ModelReply reply) {}

        @Override
        public void refused(String reason) {}

        @Override
        public void lost(String reason) {}

        @Override
        public void discarded(ModelReply reply, String reason) {}
    };

    /**
     * Reserves money and records the call. Call it last before sending: it blocks until the record is durable.
     *
     * @throws TrialAbandoned when the sweep is stopping or the budget is spent; nothing may be sent then
     */
    Charge open(ModelRequest request) throws InterruptedException;

    /** Empty outside a sweep, where nothing pauses a call and nobody would wait through an outage. */
    default Optional<SweepHold> sweepHold() {
        return Optional.empty();
    }

    /** The same meter, for a trial of a sweep. */
    default CallMeter with(SweepHold sweepHold) {
        return new CallMeter() {
            @Override
            public Charge open(ModelRequest request) throws InterruptedException {
                return CallMeter.this.open(request);
            }

            @Override
            public Optional<SweepHold> sweepHold() {
                return Optional.of(sweepHold);
            }
        };
    }

    /** One try at a call. Exactly one method must be called; a charge left open counts as lost. */
    interface Charge {
        /** Whether recording it was held up, so that the calls that waited with it would all go out at once. */
        default boolean late() {
            return false;
        }

        /** Stores the reply, so that a resumed trial need not pay for it again. */
        void replied(ModelReply reply) throws InterruptedException;

        /** The request was turned down or never reached the provider, so it cost nothing. */
        void refused(String reason);

        /** The provider may have done the work, but no usable reply came. It costs its reservation. */
        void lost(String reason);

        /** A whole reply came that must be neither scored nor replayed. It costs what the reply says. */
        void discarded(ModelReply reply, String reason);
    }
}
