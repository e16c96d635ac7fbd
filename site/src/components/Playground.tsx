import { Console } from "./Console.tsx";
import { CycleOptions } from "./CycleOptions.tsx";
import { Description } from "./Description.tsx";
import { Inputs } from "./Inputs.tsx";
import { Masthead } from "./Masthead.tsx";
import { Notice } from "./Notice.tsx";
import { Problems } from "./Problems.tsx";
import { Results } from "./Results.tsx";
import { Source } from "./Source.tsx";
import { Splitter } from "./Splitter.tsx";
import { Timeline } from "./Timeline.tsx";

export function Playground() {
  return (
    <div class="playground">
      <Masthead />
      <Timeline />
      <CycleOptions />
      <Notice />
      <div class="panes">
        <section class="pane code" aria-label="Code">
          <Source>
            <Description />
          </Source>
          <Problems />
          <Inputs />
        </section>
        <Splitter />
        <section class="pane results" aria-label="Results">
          <Results />
          <Console />
        </section>
      </div>
    </div>
  );
}
