import { render } from "preact";
import { Playground } from "./components/Playground.tsx";
import { StoreContext } from "./components/store-context.ts";
import { Store } from "./model/store.ts";
import { styles } from "./styles/index.ts";

const stores = new WeakMap<HTMLElement, Store>();

/** Draws the playground in an element's shadow root, once, and returns its store. */
export function mount(element: HTMLElement): Store {
  const mounted = stores.get(element);
  if (mounted) return mounted;

  const store = new Store((detail) =>
    element.dispatchEvent(new CustomEvent("result", { detail, bubbles: true, composed: true })),
  );
  stores.set(element, store);
  const root = element.shadowRoot as ShadowRoot;
  root.adoptedStyleSheets = [styles];
  root.replaceChildren();
  render(
    <StoreContext.Provider value={store}>
      <Playground />
    </StoreContext.Provider>,
    root,
  );
  return store;
}
