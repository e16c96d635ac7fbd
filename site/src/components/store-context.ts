import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Store } from "../model/store.ts";

export const StoreContext = createContext<Store | undefined>(undefined);

export const useStore = () => useContext(StoreContext) as Store;
