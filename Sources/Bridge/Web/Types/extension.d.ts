type RPCError = { code: number; message: string; data?: unknown };
type Reply = { result?: unknown; error?: RPCError };
type SiteState = { accounts: string[]; chainId: string };
type Listener = (value: unknown) => void;

type ToRelay = { id: number; call: string } | { isListening: true };
type ToProvider = { id: number; reply: Reply } | { state: SiteState | null };

/** From the relay to the worker. */
type Question = { call?: unknown; title?: string; mayShowPage?: boolean; ticket?: string; received?: string[] };
/** It has no state if the bridge was not reached. */
type Answer = Reply & { ticket?: string; state?: SiteState };

interface Window {
    ethereum?: unknown;
}

interface Navigator {
    readonly userActivation: { isActive: boolean };
}

/** The parts of the browser's extension API that are used. */
declare const chrome: {
    runtime: {
        sendMessage(question: Question): Promise<Answer>;
        onMessage: {
            addListener(
                listener: (question: Question, sender: { origin: string }, respond: (answer: Answer) => void) => true,
            ): void;
        };
    };
    action: { onClicked: { addListener(listener: () => void): void } };
    tabs: {
        query(filter: object): Promise<{ id: number; windowId: number; url?: string }[]>;
        create(tab: { url: string }): Promise<unknown>;
        update(id: number, change: { active: boolean }): Promise<unknown>;
    };
    windows: { update(id: number, change: { focused: boolean }): Promise<unknown> };
};
