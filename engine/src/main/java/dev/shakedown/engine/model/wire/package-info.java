/** The providers' wire formats: requests to JSON, and bodies or streams back to replies. No I/O happens here. */
@NullMarked
package dev.shakedown.engine.model.wire;

import org.jspecify.annotations.NullMarked;
