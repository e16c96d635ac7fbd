import { InputRow } from "./InputRow.tsx";
import { useStore } from "./store-context.ts";

export function Inputs() {
  const inputs = useStore().session.part("inputs") ?? [];
  if (!inputs.length) return null;
  return (
    <section class="drawer inputs" aria-label="Inputs">
      <h2>
        Inputs <span>Values that this code uses and does not set</span>
      </h2>
      {inputs.map((input) => (
        <InputRow key={input.name} input={input} />
      ))}
    </section>
  );
}
