import type { Problem } from "../evaluator/protocol.ts";
import { useStore } from "./store-context.ts";

export function ProblemItem({ problem: { severity, summary, detail, place, times } }: { problem: Problem }) {
  const store = useStore();
  return (
    <div class="problem">
      <strong class={severity}>
        {severity === "error" ? "Error" : "Warning"}: {summary}
      </strong>
      {place && (
        <button type="button" class="link" onClick={() => store.goTo(place)}>
          {place.file}:{place.line}
        </button>
      )}
      {times && <span class="quiet">{times} times</span>}
      {detail && <p>{detail}</p>}
    </div>
  );
}
