// The messages of Go's worker/publish.go, with which a scenario enters and leaves the page.

import type { Scenario } from "../scenario.ts";

/** One code block of a page. */
export interface Block {
  text: string;
  /** The name of its file, and its cycle's action, where the text has no markers to say them. */
  file?: string;
  action?: string;
}

export type Format = "link" | "embed" | "iframe" | "markdown" | "text";

export interface Sharing {
  /** The scenario's JSON. */
  text: string;
  /** The playground's own address. */
  address: string;
  withoutSecrets: boolean;
}

export interface Secrets {
  /** What can be left out, in words. */
  found: string[];
  /** The files that do not parse, and may hold more. */
  unread: string[];
}

/** Where an example does not give what its comments say. */
export interface Mismatch {
  /** In the last block, from 1. */
  line: number;
  message: string;
}

/** With `needs` in an answer, nothing ran: supply those assets and ask again. */
export interface PublishingQuestions {
  /** Each block continues the one before. */
  compose: [{ blocks: Block[] }, Scenario];
  secrets: [{ text: string }, Secrets];
  share: [Sharing & { format: Format }, { needs?: string[]; text: string }];
  /** The files of a zip, in base64. */
  bundle: [Sharing, Record<string, string>];
  check: [{ blocks: Block[]; engine: string }, { needs?: string[]; claims: number; mismatches: Mismatch[] }];
}
