import type { View } from "../evaluator/protocol.ts";

/** The part of the view that is not the draft's. */
export type Focus = Omit<View, "cycle" | "file">;

export const FIRST_FOCUS: Focus = {
  lines: { first: 0, count: 200 },
  panel: "values",
  rows: { first: 0, count: 80 },
  folds: {},
  asText: false,
  state: { mode: "", type: "", module: "", inventory: false, hostName: "" },
  follow: "",
  prompt: "",
  options: false,
  why: "",
  selection: { from: 0, to: 0, instance: "", iteration: 0, planned: false },
};
