import type { Span } from "../evaluator/protocol.ts";

export function Spans({ of = [] }: { of?: Span[] }) {
  return <>{of.map(({ text, look }) => (look ? <span class={look}>{text}</span> : text))}</>;
}
