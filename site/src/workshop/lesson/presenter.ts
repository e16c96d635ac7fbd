// Presenter mode: large type, and keys that step through the lesson. It lasts from lesson to lesson in one tab.

import { quietly } from "../../saving/storage.ts";
import { find } from "../dom.ts";
import type { Live } from "./live.tsx";

const KEY = "hclplay:presenting";

/** A clicker sends these, wherever the cursor was left. */
const CLICKER = ["PageDown", "PageUp"];
/** These have their own use for keys. */
const TYPED_IN = "[contenteditable], input:not([type=radio]), textarea, select, dialog";
const STEERED = "[role=tablist], [type=radio], hr";

export const isPresenting = (): boolean => Boolean(quietly(() => sessionStorage.getItem(KEY)));

export function offerPresenting(live: Promise<Live>): void {
  const { classList } = document.body;
  const button = find("#present");

  function present(on: boolean) {
    classList.toggle("presenting", on);
    classList.remove("textless");
    button.ariaPressed = String(on);
    quietly(() => sessionStorage.setItem(KEY, on ? "1" : ""));
  }
  present(isPresenting());
  button.onclick = () => present(!classList.contains("presenting"));

  const step = (by: number) => () => live.then((playground) => playground.step(by));
  const turn = (way: string) => () => document.querySelector<HTMLElement>(`a[rel=${way}]`)?.click();
  const keys: Record<string, () => unknown> = {
    ArrowRight: step(1),
    PageDown: step(1),
    ArrowLeft: step(-1),
    PageUp: step(-1),
    r: () => document.querySelector("#answer")?.toggleAttribute("open"),
    t: () => classList.toggle("textless"),
    n: turn("next"),
    p: turn("prev"),
    Escape: () => present(false),
  };

  // Captured, since the playground lets no key out.
  addEventListener(
    "keydown",
    (event) => {
      const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
      if (!classList.contains("presenting") || !keys[key] || altKey || ctrlKey || metaKey || shiftKey) return;
      const target = event.composedPath()[0] as Element;
      const taken = target.closest(TYPED_IN) || (key.startsWith("Arrow") && target.closest(STEERED));
      if (taken && !CLICKER.includes(key)) return;
      event.preventDefault();
      event.stopPropagation();
      keys[key]();
    },
    true,
  );
}
