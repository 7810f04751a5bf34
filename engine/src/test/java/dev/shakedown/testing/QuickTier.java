package dev.shakedown.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Puts a class in {@code scripts/test --quick}. It must start no program, Postgres included, and take a few seconds at
 * most. A class without this mark runs in {@code scripts/test} and in CI all the same.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("quick")
@ExtendWith(NoOutsidePrograms.class)
public @interface QuickTier {}
