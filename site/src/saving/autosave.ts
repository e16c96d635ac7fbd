import { batch, effect, signal } from "@preact/signals";
import type { Store } from "../model/store.ts";
import type { Scenario } from "../scenario.ts";
import { deleteDraft, newKey, readDraft, type SavedDraft, writeDraft } from "./shelf.ts";
import { probeStorage, SAVE_DELAY_MS } from "./storage.ts";
import { withView } from "./view.ts";

/** Where the edits to one opened scenario go. */
interface Slot {
  key: string;
  /** What this tab last read or wrote there. */
  stored?: string;
  /** What this tab has to keep. Absent until it makes an edit. */
  scenario?: Scenario;
}

/**
 * Saves the edits to each scenario that is opened as a draft of their own, so that a link or an example
 * overwrites nothing. Two tabs that edit one draft end with one each.
 */
export class Autosave {
  /** Why there is no saving. */
  readonly failure = signal("");
  /** The draft that holds what is on show, if one does. */
  readonly key = signal<string | undefined>(undefined);

  readonly #slots = new WeakMap<object, Slot>();
  readonly #unsaved = new Set<Slot>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly store: Store) {
    this.#attempt(probeStorage);
    effect(() => this.#notice());
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("storage", ({ key, newValue }) => {
      const slot = this.#current();
      if (slot?.scenario && key === slot.key && newValue !== null) this.#schedule(slot);
    });
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (this.#unsaved.size) event.preventDefault();
    });
  }

  /** With a label, that can be undone. */
  open({ key, stored, scenario }: SavedDraft, label?: string): void {
    batch(() => {
      this.store.show(scenario, label);
      this.#slots.set(this.store.draft.origin.value, { key, stored });
    });
  }

  delete(key: string): void {
    deleteDraft(key);
    if (key === this.key.value) this.key.value = undefined;
    // There may be room now.
    this.flush();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const slot of this.#unsaved) this.#attempt(() => this.#write(slot));
  }

  #current = () => this.#slots.get(this.store.draft.origin.peek());

  #notice(): void {
    const { draft } = this.store;
    const [origin, scenario] = [draft.origin.value, withView(this.store)];
    const known = this.#slots.get(origin);
    this.key.value = known?.stored === undefined ? undefined : known.key;
    if (!known?.scenario && draft.scenario.value === origin.scenario) return;
    const slot = known ?? { key: newKey() };
    // The first edit changes the address, which must happen before any reload or navigation.
    if (!slot.scenario) queueMicrotask(() => this.flush());
    slot.scenario = scenario;
    this.#slots.set(origin, slot);
    this.#schedule(slot);
  }

  #schedule(slot: Slot): void {
    this.#unsaved.add(slot);
    this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  #write(slot: Slot): void {
    const there = readDraft(slot.key)?.stored;
    if (there !== undefined && there !== slot.stored) slot.key = newKey();
    slot.stored = writeDraft(slot.key, slot.scenario as Scenario);
    this.#unsaved.delete(slot);
    if (slot === this.#current()) this.key.value = slot.key;
  }

  #attempt(write: () => void): void {
    try {
      write();
      if (!this.#unsaved.size) this.failure.value = "";
    } catch (error) {
      const full = (error as Error).name === "QuotaExceededError";
      this.failure.value = full
        ? "This page can't save your draft: the browser's storage is full. Delete some drafts, or keep this one with Share."
        : "This page can't save drafts: the browser blocks its storage. Keep your work with Share.";
    }
  }
}
