import { fileNames } from "../../model/draft.ts";
import type { Result, Scenario } from "../../scenario.ts";
import { Code } from "../listing.tsx";

/** Every file and every cycle, for a reader with no scripts, whose tabs select nothing. */
export function Transcript({ scenario: { cycles }, result }: { scenario: Scenario; result: Result }) {
  return (
    <section class="prose">
      <h2>All the code and results</h2>
      <p class="quiet">Editing the code and checking it take JavaScript.</p>
      {cycles.map((cycle, index) => {
        const changed = fileNames(cycle).filter((name) => cycle.files[name] !== cycles[index - 1]?.files[name]);
        const { diagnostics = [], plan_text = "" } = result.cycles[index] ?? {};
        const problems = diagnostics.map(({ severity, summary, detail }) => `${severity}: ${summary}\n${detail}`);
        return (
          <details>
            <summary>{`Cycle ${index + 1}, ${cycle.action ?? "plan"}`}</summary>
            {changed.map((name) => (
              <>
                <h3>{name}</h3>
                <pre>
                  <Code text={cycle.files[name] ?? ""} />
                </pre>
              </>
            ))}
            <div class="revealed">
              <h3>Result</h3>
              <pre>{[plan_text, ...problems].join("\n\n").trim()}</pre>
            </div>
          </details>
        );
      })}
    </section>
  );
}
