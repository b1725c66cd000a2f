import Ethereum
import Failures

/// The watched Safes, all at one block.
package struct SafeStates {
    package let watched: [Address: Safe]
    /// A Safe has no state here if it is not on the chain yet, or could not be read.
    package let states: [Address: SafeState]
    /// Why the states are missing. The accounts can be judged all the same.
    package let failure: Failure?
}
