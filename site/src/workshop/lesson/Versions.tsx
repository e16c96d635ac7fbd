import { useState } from "preact/hooks";
import { IconButton } from "../../components/IconButton.tsx";
import type { Scenario } from "../../scenario.ts";
import { type Code, when } from "../progress/work.ts";
import type { Keeper } from "./keeper.ts";

const linesOf = ({ cycles }: Scenario) => cycles.flatMap(({ files }) => Object.values(files).join("\n").split("\n"));

/** A version is known by what it has and the start has not. */
function titleOf(scenario: Scenario, start: Scenario): string {
  const given = new Set(linesOf(start));
  const own = linesOf(scenario).filter((line) => !given.has(line));
  return own.join(" ").replace(/\s+/g, " ").trim().slice(0, 120) || "(no new lines)";
}

export function Versions({ keeper, start }: { keeper: Keeper; start: Scenario }) {
  const [doomed, setDoomed] = useState<number>();
  const { earlier } = keeper.work.value;
  if (!earlier.length) return null;
  function discard(code: Code) {
    setDoomed(undefined);
    keeper.discard(code);
  }
  return (
    <section aria-label="Earlier versions">
      <h2>Earlier versions</h2>
      <ul class="drafts">
        {earlier.map((code, index) => (
          <li>
            <button
              type="button"
              class="saved"
              title="Put this back in the editor"
              onClick={() => keeper.restore(code)}
            >
              <code>{titleOf(code.scenario, start)}</code>
              <span class="quiet">{when(code.saved)}</span>
            </button>
            {doomed === index ? (
              <button
                type="button"
                class="error"
                ref={(node) => node?.focus()}
                onBlur={() => setDoomed(undefined)}
                onClick={() => discard(code)}
              >
                Delete for good
              </button>
            ) : (
              <IconButton icon="close" label="Delete this version" onClick={() => setDoomed(index)} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
