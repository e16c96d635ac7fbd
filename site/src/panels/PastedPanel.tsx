import { Lines } from "../components/Lines.tsx";
import type { Pasted } from "../evaluator/explaining.ts";

/** Takes the panels' place while the file holds the real tool's output. */
export function PastedPanel({ title, text, details }: Pasted) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="scroller inspect pasted" aria-label="Pasted output" tabIndex={0}>
      <h2>{title}</h2>
      <p>{text}</p>
      <Lines rows={details} />
    </section>
  );
}
