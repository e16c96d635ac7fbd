import { DISPLAY_OPTIONS, SOURCE_OPTIONS } from "../loader/markup.ts";

export interface Fence {
  /** The language is the first, as `language-hcl`. */
  classes: string[];
  /** The element's attributes. */
  options: Map<string, string>;
}

const WORD = /([^\s{},=]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s{},]*)))?/g;

/** Reads what follows a fence's backticks, such as `hcl {.hclplay file="variables.tf"}`. */
export function readFence(info: string): Fence {
  const fence: Fence = { classes: [], options: new Map() };
  for (const [, word = "", ...values] of info.matchAll(WORD)) {
    const [name, value] = [word.replace(/^data-/, ""), values.find((found) => found !== undefined)];
    if (value === undefined && !fence.classes.length) fence.classes.push(`language-${word.replace(/^\./, "")}`);
    else if (word.startsWith(".")) fence.classes.push(word.slice(1));
    else if (word === "class") fence.classes.push(...(value ?? "").split(" "));
    else if ([...SOURCE_OPTIONS, ...DISPLAY_OPTIONS].includes(name)) fence.options.set(name, value ?? "");
  }
  return fence;
}
