// A message, either way, is one line of JSON and then an attachment of any bytes.

import type { Op, Params, Reply } from "./protocol.ts";

const NEWLINE = 10;

export function encode<K extends Op>(op: K, session: number, params: Params<K>, attachment?: Uint8Array): Uint8Array {
  const line = new TextEncoder().encode(`${JSON.stringify({ op, session, ...params })}\n`);
  if (!attachment) return line;
  const message = new Uint8Array(line.length + attachment.length);
  message.set(line);
  message.set(attachment, line.length);
  return message;
}

/** Throws the evaluator's own words if it refused the question. */
export function decode<K extends Op>(message: Uint8Array): Reply<K> {
  const end = message.indexOf(NEWLINE);
  const { value, error } = JSON.parse(new TextDecoder().decode(message.subarray(0, end)));
  if (error) throw new Error(error);
  return { value, attachment: message.subarray(end + 1) };
}
