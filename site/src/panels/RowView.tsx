import { classes } from "../components/classes.ts";
import { Icon } from "../components/Icon.tsx";
import { Spans } from "../components/Spans.tsx";
import { useStore } from "../components/store-context.ts";
import type { Row } from "../evaluator/protocol.ts";

const levels: Record<string, string> = {
  exact: "Behaviour recorded from the real provider",
  schema: "The real provider's attributes and types, with simulated values",
  inferred: "A type that hclplay does not know: what is set is known, and what is only read is computed",
};

export function RowView({ row: { spans, id, depth = 0, open, type, level, place, look } }: { row: Row }) {
  const store = useStore();
  const fold = () => store.look({ folds: { ...store.setting("folds"), [id as string]: !open } });
  return (
    <div class={classes("row", look, id && "node")} style={id ? { "--depth": depth } : undefined} data-address={id}>
      {open !== undefined && (
        <button type="button" class="fold" aria-expanded={open} aria-label={id} onClick={fold}>
          <Icon name="chevron" />
        </button>
      )}
      <span class="text">
        <Spans of={spans} />
      </span>
      {level && (
        <span class="level" title={levels[level]}>
          {level}
        </span>
      )}
      {type && <span class="type">{type}</span>}
      {(id || place) && (
        <span class="row-actions">
          {place && (
            <button type="button" class="link" onClick={() => store.goTo(place)}>
              {place.file}:{place.line}
            </button>
          )}
          {id && (
            <button type="button" class="link" title="Follow it across the cycles" onClick={() => store.follow(id)}>
              follow
            </button>
          )}
        </span>
      )}
    </div>
  );
}
