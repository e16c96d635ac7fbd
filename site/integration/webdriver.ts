// The little of WebDriver that the Firefox test needs. Playwright drives only its own build of Firefox.

import { spawn } from "node:child_process";
import { once } from "node:events";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

export class Firefox {
  private constructor(private readonly address: string) {}

  static async use(body: (firefox: Firefox) => Promise<void>): Promise<void> {
    const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
    try {
      const [line] = await once(driver.stdout, "data");
      const address = `http://${/Listening on (\S+)/.exec(String(line))?.[1]}/session`;
      const alwaysMatch = { "moz:firefoxOptions": { args: ["-headless", "--width=1400", "--height=900"] } };
      const { sessionId } = await new Firefox(address).#send<{ sessionId: string }>("", {
        capabilities: { alwaysMatch },
      });
      await body(new Firefox(`${address}/${sessionId}`)).finally(() =>
        fetch(`${address}/${sessionId}`, { method: "DELETE" }),
      );
    } finally {
      driver.kill();
    }
  }

  goTo = (url: string) => this.#send("/url", { url });
  reload = () => this.#send("/refresh", {});
  enterFrame = () => this.#send("/frame", { id: 0 });

  /** Evaluates an expression, in which `root` is the first playground's shadow root. */
  evaluate<T>(expression: string): Promise<T> {
    const script = `const root = document.querySelector("hcl-playground")?.shadowRoot; return ${expression}`;
    return this.#send("/execute/sync", { script, args: [] });
  }

  async click(selector: string, text = ""): Promise<void> {
    const all = `[...root.querySelectorAll(${JSON.stringify(selector)})]`;
    const found = await this.evaluate<Record<string, string>>(
      `${all}.find((node) => node.textContent.includes(${JSON.stringify(text)}))`,
    );
    await this.#send(`/element/${found[ELEMENT]}/click`, {});
  }

  /** Selects all that has the focus, and types over it. */
  async retype(text: string): Promise<void> {
    const press = (value: string) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
    const [control, release] = press("\uE009");
    const actions = [control, ...press("a"), release, ...[...text].flatMap(press)];
    await this.#send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async #send<T>(path: string, body: object): Promise<T> {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.address + path, { method: "POST", headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  }
}
