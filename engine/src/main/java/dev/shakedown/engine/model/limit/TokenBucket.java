package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.Nullable;

/** A declared allowance per minute. It saves up one second's worth, since providers enforce limits in short slices. */
public final class TokenBucket {
    private final double perMinute;
    private final double perSecond;
    private double level;
    private double updatedAt;

    TokenBucket(int perMinute) {
        this.perMinute = perMinute;
        perSecond = perMinute / 60.0;
        level = perSecond;
    }

    /** How full it was, and when. */
    public record Level(double amount, double time) {}

    /** @param earlier null for a full one */
    public static TokenBucket at(int perMinute, @Nullable Level earlier) {
        TokenBucket bucket = new TokenBucket(perMinute);
        if (earlier != null) {
            bucket.level = earlier.amount();
            bucket.updatedAt = earlier.time();
        }
        return bucket;
    }

    public Level level() {
        return new Level(level, updatedAt);
    }

    /** When the amount may be taken. More than the bucket holds needs a full bucket, and leaves it in debt. */
    public double opensAt(long amount) {
        double missing = Math.min((double) amount, perSecond) - level;
        return missing > 0 ? updatedAt + missing / perSecond : 0;
    }

    /** A negative amount is a refund, which may overfill the bucket: it was earned once already. */
    public void take(double now, long amount) {
        double refilled = Math.min(perSecond, level + (now - updatedAt) * perSecond);
        level = Math.min(perMinute, Math.max(level, refilled) - amount);
        updatedAt = now;
    }
}
