import { batch, effect, type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals";
import * as assets from "../evaluator/assets.ts";
import { Client } from "../evaluator/client.ts";
import type { Frame, Op, Params, Questions, Reply, View } from "../evaluator/protocol.ts";
import type { Result, Scenario } from "../scenario.ts";
import type { Draft } from "./draft.ts";
import { patch } from "./patch.ts";
import { Results } from "./result.ts";

const client = new Client(assets);
let sessions = 0;

/** Work that takes longer than this is shown as under way. */
const BUSY_MS = 200;
/** Advice runs the scenario again and would hold up the next edit, so it waits for a pause. Results never wait. */
const PAUSE_MS = 300;

/** The generation of an answer that no worker of this page gave. */
const BUILT = -1;

/** What a worker was last told. */
interface Sent {
  scenario: Scenario;
  view: View;
  epoch: number;
  generation: number;
}

/**
 * Keeps one element's frame in step with its draft and its view. One question is out at a time, and the
 * next is asked about whatever is newest by then: there is no debounce, and no backlog.
 */
export class Session {
  /** What the frame answers. */
  readonly answered = signal<Sent | undefined>(undefined);
  readonly busy = signal(false);
  /** Why there is no answer. */
  readonly failure = signal("");
  /** While a lesson asks what the results will be, they are computed and nothing may show them. */
  readonly withheld = signal(false);

  readonly #id = ++sessions;
  readonly #parts = new Map<keyof Frame, Signal<unknown>>();
  readonly #results = new Results();
  #sent?: Sent;
  #reported?: Scenario;
  #advised: unknown[] = [];
  /** Advice that is slow waits for a pause as long as itself. */
  #adviceTook = 0;
  #failed?: Scenario;
  #pause?: ReturnType<typeof setTimeout>;
  #behind = false;
  #working = false;
  #stop?: () => void;

  constructor(
    private readonly draft: Draft,
    /** Undefined while there is nothing to evaluate. */
    readonly view: ReadonlySignal<View | undefined>,
    private readonly onResult: (result: Result) => void,
  ) {}

  /** Reads one part of the frame. A component that does so is drawn again when that part changes. */
  part<K extends keyof Frame>(name: K): Frame[K] | undefined {
    if (this.withheld.value && name !== "engines") return undefined;
    return this.#part(name).value as Frame[K] | undefined;
  }

  /** Whether the results on show are those of some earlier text. */
  isStale(): boolean {
    if (this.part("stale") || this.failure.value) return true;
    const built = this.isLive() ? undefined : this.answered.value;
    return Boolean(
      built && (built.scenario !== this.draft.scenario.value || built.view.cycle !== this.draft.index.value),
    );
  }

  /** Whether the worker has answered yet. */
  isLive(): boolean {
    return (this.answered.value?.generation ?? BUILT) !== BUILT;
  }

  /** Shows the draft's frame as it was computed when the page was built, until the worker answers. */
  prime(frame: Partial<Frame>): void {
    const { scenario, epoch } = this.draft;
    batch(() => {
      this.#take(frame);
      this.answered.value = { scenario: scenario.value, view: this.view.value as View, epoch, generation: BUILT };
    });
  }

  async ask<K extends Op>(op: K, params: Params<K>, attachment?: Uint8Array): Promise<Questions[K][1]> {
    return (await client.ask(op, this.#id, () => params, attachment)).value;
  }

  /** Asks a question that runs a scenario, and supplies the assets that it needs. */
  askWithAssets<K extends Op>(op: K, params: Params<K>): Promise<Reply<K>> {
    return client.askWithAssets(op, params);
  }

  resume(): void {
    this.#stop ??= effect(() => {
      if (this.view.value && this.draft.scenario.value !== this.#failed) untracked(() => void this.refresh());
    });
  }

  /** Frees the worker's memory of this session. */
  suspend(): void {
    this.#stop?.();
    this.#stop = undefined;
    const forget = () => {
      this.#sent = undefined;
      return {};
    };
    client.ask("close", this.#id, forget).catch(() => {});
  }

  async refresh(): Promise<void> {
    this.#failed = undefined;
    this.#behind = true;
    if (this.#working) return;
    this.#working = true;
    clearTimeout(this.#pause);
    const timer = setTimeout(() => {
      this.busy.value = true;
    }, BUSY_MS);
    while (this.#behind && this.view.value) {
      this.#behind = false;
      try {
        const result = await this.#update();
        if (!this.#behind) await this.#report(result);
      } catch (error) {
        // Only an edit tries again: a scroll would stall the page's other playgrounds once more.
        this.#failed = this.#sent?.scenario;
        this.#behind &&= this.#failed !== this.draft.scenario.value;
        this.#sent = undefined;
        this.failure.value = (error as Error).message;
      }
    }
    clearTimeout(timer);
    this.busy.value = this.#working = false;
    if (this.#sent) this.#pause = setTimeout(() => this.#advise(), Math.max(PAUSE_MS, this.#adviceTook));
  }

  async #advise(): Promise<void> {
    const sent = this.#sent;
    const { scenario, view, epoch } = sent ?? {};
    const subject = [scenario, view?.cycle, view?.file, view?.panel === "luck", epoch];
    if (!scenario || subject.every((part, index) => part === this.#advised[index])) return;
    try {
      // Advice takes the rest of the evaluator. Edits are answered while that loads, and each asks again.
      await assets.loadWhole();
      if (this.#working || this.#sent !== sent) return;
      this.#advised = subject;
      const start = performance.now();
      const { frame } = await this.ask("advise", {});
      this.#adviceTook = performance.now() - start;
      batch(() => this.#take(frame));
    } catch (error) {
      this.#sent = undefined;
      this.failure.value = (error as Error).message;
    }
  }

  #take(frame: Partial<Frame>): void {
    for (const [name, part] of Object.entries(frame)) this.#part(name as keyof Frame).value = part;
  }

  /** Returns the public Result if that came with the frame. */
  async #update(): Promise<Result | undefined> {
    const wanted = this.view.value as View;
    const { value, attachment } = await client.ask("update", this.#id, () => this.#question(wanted));
    if (value.needs) {
      const supply = async (name: string) => {
        await client.ask("supply", this.#id, () => ({ name }), await assets.loadAsset(name));
      };
      await Promise.all(value.needs.map(supply));
      this.#behind = true;
      return;
    }
    batch(() => {
      this.#take(value.frame);
      this.answered.value = this.#sent;
      this.failure.value = "";
      this.#followRenames();
    });
    return value.report && this.#results.next({ value: value.report, attachment });
  }

  #question(fallback: View): Params<"update"> {
    const known = this.#sent?.generation === client.generation ? this.#sent : undefined;
    const { epoch, isTyped } = this.draft;
    const scenario = this.draft.scenario.value;
    const view = this.view.value ?? fallback;
    if (!known) this.#advised = [];
    this.#behind = false;
    this.#sent = { scenario, view, epoch, generation: client.generation };
    return {
      scenario: scenario === known?.scenario ? null : patch(known?.scenario, scenario, isTyped),
      fresh: epoch !== known?.epoch,
      view,
      report: epoch === known?.epoch && scenario !== this.#reported && this.#results.wasSmall,
    };
  }

  #followRenames(): void {
    this.part("timeline")?.forEach(({ rename }, index) => {
      const unchanged = this.draft.scenario.value.cycles[index]?.files === this.#sent?.scenario.cycles[index]?.files;
      if (rename && unchanged) this.draft.adoptName(index, rename);
    });
  }

  /** A large public Result is asked for after the frame has been drawn, and not at all if an edit is waiting. */
  async #report(early?: Result): Promise<void> {
    const scenario = this.#sent?.scenario;
    if (scenario === this.#reported) return;
    const result = early ?? this.#results.next(await client.ask("report", this.#id, () => ({})));
    // Another playground of the page may have cost the worker since this one's update.
    if (this.#sent && this.#sent.generation !== client.generation) return void this.refresh();
    this.#reported = scenario;
    if (result) this.onResult(result);
  }

  #part(name: keyof Frame): Signal<unknown> {
    const part = this.#parts.get(name) ?? signal<unknown>(undefined);
    this.#parts.set(name, part);
    return part;
  }
}
