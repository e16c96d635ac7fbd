import { blockOf, ELEMENT, fenceOptions } from "./markup.ts";

const selectors: string[] = [];

/** Resolves once the page's own markup is all there. */
export const parsed = new Promise<unknown>((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", resolve, { once: true });
  else resolve(undefined);
});

function upgradeWithin(root: Element): void {
  const selector = selectors.join();
  for (const match of [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)]) {
    if (match.closest(ELEMENT) || match.querySelector(ELEMENT) || !match.isConnected) continue;
    const block = blockOf(match);
    const element = document.createElement(ELEMENT);
    for (const [name, value] of fenceOptions(block)) element.setAttribute(name, value);
    block.replaceWith(element);
    element.append(block);
  }
}

const arrivals = new MutationObserver((records) => {
  for (const { addedNodes } of records) {
    for (const node of addedNodes) if (node instanceof Element) upgradeWithin(node);
  }
});

/** Makes live the code blocks that match a selector: those that are in the page, and those that come later. */
export function upgrade(selector: string): void {
  document.documentElement.matches(selector); // throws if it is not a selector, before it can spoil the others
  selectors.push(selector);
  void parsed.then(() => {
    upgradeWithin(document.documentElement);
    arrivals.observe(document, { childList: true, subtree: true });
  });
}
