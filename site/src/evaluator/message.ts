// A message, either way, is one line of JSON and then an attachment of any bytes.

import type { Op, Params, Reply } from "./protocol.ts";

const NEWLINE = 10;

/** How long the worker stays with one question before it gives the others a turn. */
const SLICE_MS = 50;

/** The reply to a question that has had its slice of time, and waits to be resumed. */
export interface Progress {
  task: number;
  /** The cycle that it has come to, from 1, or 0 if it runs none. */
  cycle: number;
}

function line(fields: object): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify({ slice: SLICE_MS, ...fields })}\n`);
}

export const resume = ({ task }: Progress, cancel: boolean): Uint8Array => line({ op: "resume", task, cancel });

export function encode<K extends Op>(op: K, session: number, params: Params<K>, attachment?: Uint8Array): Uint8Array {
  const first = line({ op, session, ...params });
  if (!attachment) return first;
  const message = new Uint8Array(first.length + attachment.length);
  message.set(first);
  message.set(attachment, first.length);
  return message;
}

/** Throws the evaluator's own words if it refused the question. */
export function decode<K extends Op>(message: Uint8Array): Reply<K> | Progress {
  const end = message.indexOf(NEWLINE);
  const { value, error, progress } = JSON.parse(new TextDecoder().decode(message.subarray(0, end)));
  if (error) throw new Error(error);
  return progress ?? { value, attachment: message.subarray(end + 1) };
}
