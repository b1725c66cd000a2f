type Finding = { code: string; severity: "danger" | "warning" | "notice"; message: string };
type Review = { summary: string; lines: { label: string; value: string }[]; findings: Finding[] };

type Owner = { name: string; address: string };
type Wallet = Owner & { isSafe: boolean };
type Site = { origin: string; wallet: string };
type HeldCall = { ticket: string; origin: string; review: Review };
type WaitingDraft = {
    id: string;
    version: string;
    origin?: string;
    batch?: string;
    isSignOnly?: boolean;
    /** For a Safe's transaction: the words that place it, and the owner if the person chose one. */
    safe?: string;
    owner?: string;
};
type Payment = {
    id: string;
    summary: string;
    state: string;
    chainId: number;
    hash?: string;
    block?: number;
    origin?: string;
    memo?: string;
    isSignOnly: boolean;
    isUnsent: boolean;
};

type Batch = {
    name: string;
    version: string;
    state: string;
    rowCount: number;
    paidCount: number;
    paid: string;
    unpaid: string;
    advice: string;
    mayResend: boolean;
};
type PayoutRow = {
    id: string;
    name?: string;
    to?: string;
    amount?: string;
    price?: string;
    reference?: string;
    memo?: string;
    batch?: string;
    state: string;
    isPaid: boolean;
    chainId: number;
    hash?: string;
};
type Drafted = { isNew?: boolean; warnings?: string[] };
type Listing = { rows: PayoutRow[]; hasMore: boolean };
type PayrollPreview = {
    rows: { line: number; name?: string; to: string; amount: string; price?: string }[];
    rowCount: number;
    totals: string;
    problems: { line?: number; message: string }[];
    problemCount: number;
    warnings: string[];
};

type SafeTransaction = {
    safeTxHash: string;
    shortId: string;
    nonce: number;
    purpose: string;
    state: string;
    progress?: string;
    signedBy: string[];
    batch?: string;
    memo?: string;
    isRejection: boolean;
    advice?: string;
    waitingFor: Owner[];
    nextOwner?: Owner;
    approvers: Owner[];
    isExecutable: boolean;
};
type Safe = { name: string; address: string; queue: SafeTransaction[]; unlisted: number };

type ChainRequest = { origin: string; chainId: number };
type Choices = {
    wallets: Wallet[];
    contacts: string[];
    assets: { symbol: string; token?: string }[];
    hasMore: boolean;
};

type PageState = Choices & {
    network: { name: string; chainId: number };
    chainRequests: ChainRequest[];
    alarms: string[];
    sites: Site[];
    knocks: string[];
    held: HeldCall[];
    waiting: WaitingDraft[];
    payments: Payment[];
    singlePayments: Payment[];
    hasOlderPayments: boolean;
    batches: Batch[];
    hasOlderBatches: boolean;
    safes: Safe[];
    safeCount: number;
};

type Holding = { wallet: string; amount: string; value?: string };
type ChainState = { block: number; balances: Holding[] };

type Entry = {
    wallet: string;
    time: string;
    direction: string;
    amount: string;
    value?: string;
    party: string;
    notes: string[];
    hash?: string;
};
type Books = { block?: number; entries: Entry[]; chainId: number; hasOlder: boolean };
