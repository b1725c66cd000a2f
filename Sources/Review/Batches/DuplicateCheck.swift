import AddressBook
import Envelope
import Ethereum
import Failures

/// Compares each request of a batch with what was signed before and with the requests ahead of it, to find reused
/// nonces, repeated payments and look-alike payees.
struct DuplicateCheck {
    private struct Signed: Hashable {
        let from: Address
        let signingHash: Hash
    }

    private struct Intent: Hashable {
        let nonceKey: NonceKey
        let hash: Hash
    }

    private struct Payment: Hashable {
        let chainID: ChainID?
        let transfer: Transfer
    }

    private let directory: ReviewIndex
    private var signed: Set<Signed> = []
    private var pastNonces: Set<NonceKey> = []
    private var pastPayees: Set<Address> = []
    /// These nonces hold a transaction other than a cancel.
    private var filledNonces: Set<NonceKey>
    private var intents: Set<Intent>
    private var references: Occurrences<String>
    /// Against the past, letter case does not count. Within a batch it does, so that one file may use both.
    private var pastReferenceKeys = Occurrences<String>()
    private var payments: Occurrences<Payment>
    private var payees: Lookalikes
    private var safeNonces = SafeNonceCheck()

    /// Indexes only the past requests that `filter` passes, so a long past costs one pass and little memory.
    init(past: [PastRequest], filter: PastFilter, batchSize: Int, directory: ReviewIndex) {
        self.directory = directory
        filledNonces = Set(minimumCapacity: batchSize)
        intents = Set(minimumCapacity: batchSize)
        references = Occurrences(minimumCapacity: batchSize)
        payments = Occurrences(minimumCapacity: batchSize)
        payees = Lookalikes(minimumCapacity: batchSize)
        for signing in past {
            safeNonces.remember(signing, isPast: true)
            guard filter.passes(signing) else { continue }
            signed.insert(Signed(from: signing.from, signingHash: signing.signingHash))
            if let nonceKey = signing.nonceKey { pastNonces.insert(nonceKey) }
            pastPayees.formUnion(signing.transfers.filter { $0.amount > 0 }.map(\.recipient))
            remember(signing)
            for reference in signing.references where !signing.isCancel {
                pastReferenceKeys.add(NameRule.key(reference), at: signing.paymentKey)
            }
        }
    }

    func hasPaid(_ address: Address) -> Bool { pastPayees.contains(address) }

    func hasSigned(_ signing: PastRequest) -> Bool {
        signed.contains(Signed(from: signing.from, signingHash: signing.signingHash))
    }

    /// Records the next request of the batch and returns its findings. `parties` are its recipients and spenders.
    mutating func admit(_ signing: PastRequest, parties: [Address]) -> [Finding] {
        guard !hasSigned(signing) else { return [] }
        let isFeeBump = signing.nonceKey.map { intents.contains(Intent(nonceKey: $0, hash: signing.intent)) } ?? false
        if let nonceKey = signing.nonceKey, signing.isCancel || isFeeBump {
            guard pastNonces.contains(nonceKey) else { return [] }
            let message: String =
                signing.isCancel
                ? "This cancels what was signed with nonce \(nonceKey.nonce), unless that is mined first."
                : "This was signed before with nonce \(nonceKey.nonce) and another fee. Only one of them can be mined."
            return [Finding(code: .nonceReuse, severity: .notice, message: message)]
        }
        let findings: [Finding] = reuse(by: signing) + safeNonces.findings(on: signing) + repeats(by: signing)
        remember(signing)
        safeNonces.remember(signing, isPast: false)
        return findings + parties.compactMap { likeness(of: $0) }
    }

    private mutating func remember(_ signing: PastRequest) {
        guard !signing.isCancel else { return }
        if let nonceKey = signing.nonceKey {
            filledNonces.insert(nonceKey)
            intents.insert(Intent(nonceKey: nonceKey, hash: signing.intent))
        }
        for reference in signing.references { references.add(reference, at: signing.paymentKey) }
        for transfer in signing.transfers {
            payments.add(Payment(chainID: signing.chainID, transfer: transfer), at: signing.paymentKey)
            payees.insert(transfer.recipient)
        }
    }

    private func reuse(by signing: PastRequest) -> [Finding] {
        guard let nonceKey = signing.nonceKey, pastNonces.contains(nonceKey) || filledNonces.contains(nonceKey) else {
            return []
        }
        let other: String = pastNonces.contains(nonceKey) ? "was signed before" : "is in this batch"
        let message: String = "Something else with nonce \(nonceKey.nonce) \(other). Either may be mined, but not both."
        return [Finding(.nonceReuse, message)]
    }

    private func repeats(by signing: PastRequest) -> [Finding] {
        var findings: [Finding] = []
        let claimed: [String] = signing.references
        let inTwoRows: Set<String> = claimed.repeated
        for reference in claimed where inTwoRows.contains(reference) || isUsed(reference, besides: signing.paymentKey) {
            let message: String =
                "The reference \(reference.quoted) is on another payment too, so it may be paid twice."
            findings.append(Finding(.paidBefore, message))
        }
        let paidInTwoRows: Set<Transfer> = signing.safeUse == nil ? [] : signing.transfers.repeated
        for transfer in signing.transfers where transfer.amount > 0 {
            let payment = Payment(chainID: signing.chainID, transfer: transfer)
            guard paidInTwoRows.contains(transfer) || payments.has(payment, besides: signing.paymentKey) else {
                continue
            }
            findings.append(Finding(repeating: transfer, on: signing.chainID, directory: directory))
        }
        return findings.count > 1 ? findings.distinct : findings
    }

    private func isUsed(_ reference: String, besides nonceKey: NonceKey?) -> Bool {
        references.contains(reference)
            ? references.has(reference, besides: nonceKey)
            : pastReferenceKeys.has(NameRule.key(reference), besides: nonceKey)
    }

    private func likeness(of address: Address) -> Finding? {
        guard let twin = payees.twin(of: address), directory.name(of: address) == nil,
            directory.twin(of: address) == nil
        else { return nil }
        return Finding(
            .lookalikeAddress, "\(address) starts and ends like the earlier payee \(twin), but is another address.")
    }
}

/// Records the nonce at which each thing was seen. Nil stands for several nonces, or a message.
private struct Occurrences<Thing: Hashable> {
    private var nonceKeys: [Thing: NonceKey?]

    init(minimumCapacity: Int = 0) { nonceKeys = Dictionary(minimumCapacity: minimumCapacity) }

    mutating func add(_ thing: Thing, at nonceKey: NonceKey?) {
        guard let earlier = nonceKeys.updateValue(nonceKey, forKey: thing), earlier != nonceKey else { return }
        nonceKeys.updateValue(nil, forKey: thing)
    }

    func contains(_ thing: Thing) -> Bool { nonceKeys.keys.contains(thing) }

    func has(_ thing: Thing, besides nonceKey: NonceKey?) -> Bool {
        nonceKeys[thing].map { $0 == nil || $0 != nonceKey } ?? false
    }
}

extension Array where Element: Hashable {
    /// These elements occur more than once.
    fileprivate var repeated: Set<Element> {
        guard count > 1 else { return [] }
        var seen: Set<Element> = []
        return Set(filter { !seen.insert($0).inserted })
    }
}

extension Finding {
    init(repeating transfer: Transfer, on chainID: ChainID?, directory: ReviewIndex) {
        let amount: String = directory.describe(transfer.amount, of: ChainAsset(chainID: chainID, id: transfer.asset))
        self.init(
            .repeatPayment, "An earlier payment also sends \(amount) to \(directory.describe(transfer.recipient)).")
    }
}
