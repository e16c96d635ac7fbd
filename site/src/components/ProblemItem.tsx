import type { Problem } from "../evaluator/protocol.ts";
import { PlaceLink } from "./PlaceLink.tsx";

export function ProblemItem({ problem: { severity, summary, detail, place, times } }: { problem: Problem }) {
  return (
    <div class="problem">
      <strong class={severity}>
        {severity === "error" ? "Error" : "Warning"}: {summary}
      </strong>
      <PlaceLink place={place} />
      {times && <span class="quiet">{times} times</span>}
      {detail && <p>{detail}</p>}
    </div>
  );
}
