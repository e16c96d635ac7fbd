// The loader: it defines <hcl-playground>, and imports the rest only once there is one to show.

import type { Store } from "./model/store.ts";
import type { Result, Scenario } from "./scenario.ts";

export type { Cycle, CycleResult, Diagnostic, Result, Scenario } from "./scenario.ts";

export class HclPlayground extends HTMLElement {
  static observedAttributes = ["src"];

  #store?: Store;
  #loading?: Promise<void>;
  /** What the scenario property was set to before the rest had loaded. */
  #given?: Scenario | string;

  constructor() {
    super();
    // The slot shows the element's own text until the playground takes its place.
    this.attachShadow({ mode: "open" }).append(document.createElement("slot"));
    if (Object.hasOwn(this, "scenario")) {
      // Set before the element was defined, so it hides the accessor.
      this.#given = this.scenario;
      Reflect.deleteProperty(this, "scenario");
    }
  }

  /** The scenario as it stands, with the user's edits. It may be set to either form. */
  get scenario(): Scenario | undefined {
    if (this.#store) return structuredClone(this.#store.draft.scenario.value);
    return typeof this.#given === "object" ? this.#given : undefined;
  }

  set scenario(scenario: Scenario | string) {
    if (this.#store) void this.#store.open(scenario);
    else this.#given = scenario;
  }

  connectedCallback(): void {
    this.#store?.session.resume();
    this.#loading ??= this.#load();
  }

  disconnectedCallback(): void {
    this.#store?.session.suspend();
  }

  attributeChangedCallback(_name: string, _old: string | null, src: string | null): void {
    if (src) void this.#store?.openURL(src);
  }

  async #load(): Promise<void> {
    const { mount } = await import("./app.tsx");
    const store = mount(this);
    const src = this.getAttribute("src");
    const text = this.textContent ?? "";
    if (this.#given !== undefined) void store.open(this.#given);
    else if (src) void store.openURL(src);
    else if (text.trim()) void store.open(dedent(text));
    if (this.isConnected) store.session.resume();
    this.#store = store;
  }
}

/** Takes off the blank lines and the indentation that come from the markup around the text. */
function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => `${line.slice(margin)}\n`).join("");
}

if (!customElements.get("hcl-playground")) customElements.define("hcl-playground", HclPlayground);

declare global {
  interface HTMLElementTagNameMap {
    "hcl-playground": HclPlayground;
  }
  interface GlobalEventHandlersEventMap {
    result: CustomEvent<Result>;
  }
}
