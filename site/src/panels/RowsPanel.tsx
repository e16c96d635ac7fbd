import { useStore } from "../components/store-context.ts";
import { RowView } from "./RowView.tsx";
import { Windowed } from "./Windowed.tsx";

/** A panel that is a list of lines, some of which may fold. */
export function RowsPanel({ name }: { name: "values" | "plan" | "state" | "changes" }) {
  return <Windowed list={useStore().session.part(name)} rowHeight={21} row={(row) => <RowView row={row} />} />;
}
