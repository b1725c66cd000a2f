type Finding = { code: string; severity: "danger" | "warning" | "notice"; message: string };
type Review = { summary: string; lines: { label: string; value: string }[]; findings: Finding[] };

type Wallet = { name: string; address: string };
type Site = { origin: string; wallet: string };
type HeldCall = { ticket: string; origin: string; review: Review };
type WaitingDraft = { id: string; version: string; origin?: string; batch?: string; isSignOnly?: boolean };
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
};

type ChainState = { block: number; balances: { wallet: string; amount: string }[] };

type Entry = { wallet: string; time: string; direction: string; amount: string; party: string; notes: string[] };
type Books = { block?: number; entries: Entry[] };
