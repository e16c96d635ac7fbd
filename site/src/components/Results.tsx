import type { ComponentType } from "preact";
import type { PanelName } from "../evaluator/protocol.ts";
import { ComparePanel } from "../panels/ComparePanel.tsx";
import { GraphPanel } from "../panels/GraphPanel.tsx";
import { InspectPanel } from "../panels/InspectPanel.tsx";
import { LifelinePanel } from "../panels/LifelinePanel.tsx";
import { LuckPanel } from "../panels/LuckPanel.tsx";
import { PastedPanel } from "../panels/PastedPanel.tsx";
import { RowsPanel } from "../panels/RowsPanel.tsx";
import { Settling } from "../panels/Settling.tsx";
import { StatePanel } from "../panels/StatePanel.tsx";
import { PlanTools, StateTools, ValuesTools } from "../panels/tools.tsx";
import { WhyDrawer } from "../panels/WhyDrawer.tsx";
import { classes } from "./classes.ts";
import { useStore } from "./store-context.ts";
import { Tabs } from "./Tabs.tsx";

const panels: Record<PanelName, { title: string; Body: ComponentType; Tools?: ComponentType }> = {
  values: { title: "Values", Body: () => <RowsPanel name="values" />, Tools: ValuesTools },
  plan: { title: "Plan", Body: () => <RowsPanel name="plan" />, Tools: PlanTools },
  state: { title: "State", Body: StatePanel, Tools: StateTools },
  inspect: { title: "Inspect", Body: InspectPanel },
  changes: { title: "Edits", Body: () => <RowsPanel name="changes" /> },
  lifeline: { title: "Lifeline", Body: LifelinePanel },
  graph: { title: "Graph", Body: GraphPanel },
  compare: { title: "Compare", Body: ComparePanel },
  luck: { title: "Luck", Body: LuckPanel },
};

export const panelNames = Object.keys(panels) as PanelName[];

const allTabs = Object.entries(panels).map(([id, { title }]) => ({ id: id as PanelName, content: title }));

export function Results() {
  const store = useStore();
  const name = store.setting("panel");
  const { title, Body, Tools } = panels[name];
  const tabs = allTabs.filter(({ id }) => store.limits.value.panels?.includes(id) ?? true);
  const pasted = store.session.part("pasted");
  if (pasted) return <PastedPanel sections={pasted} />;
  return (
    <>
      <div class="bar">
        <Tabs label="Panels" class="tabs" tabs={tabs} selected={name} onSelect={(panel) => store.showPanel(panel)} />
        <span class="spacer" />
        {Tools && <Tools />}
      </div>
      <div class={classes("panel", store.session.isStale() && "stale")} role="tabpanel" aria-label={title}>
        <Body />
        <WhyDrawer />
        <Settling />
      </div>
    </>
  );
}
