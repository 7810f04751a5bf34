/** Small tools that know nothing of benchmarking, and the readers of users' files. It may use {@code spi}. */
@NullMarked
package dev.shakedown.util;

import org.jspecify.annotations.NullMarked;
