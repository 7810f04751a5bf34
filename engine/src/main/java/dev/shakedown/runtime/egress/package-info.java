/** The proxy through which a sandbox reaches the network, and the policy that it keeps to. */
@NullMarked
package dev.shakedown.runtime.egress;

import org.jspecify.annotations.NullMarked;
