import type { Options } from "../embed/options.ts";
import type { Autosave } from "../saving/autosave.ts";
import { Console } from "./Console.tsx";
import { CycleOptions } from "./CycleOptions.tsx";
import { classes } from "./classes.ts";
import { Description } from "./Description.tsx";
import { Inputs } from "./Inputs.tsx";
import { Masthead } from "./Masthead.tsx";
import { Notice } from "./Notice.tsx";
import { Problems } from "./Problems.tsx";
import { Results } from "./Results.tsx";
import { Source } from "./Source.tsx";
import { Splitter } from "./Splitter.tsx";
import { Timeline } from "./Timeline.tsx";

/** The full layout, as the site has it. */
export function Playground({ options, autosave }: { options: Options; autosave?: Autosave }) {
  return (
    <div class={classes("playground", options.readOnly && "read-only")}>
      <Masthead autosave={autosave} />
      <Timeline />
      <CycleOptions />
      <Notice faults={options.faults} autosave={autosave} />
      <div class="panes">
        <section class="pane code" aria-label="Code">
          <Source>
            <Description />
          </Source>
          <Problems />
          <fieldset class="plain" disabled={options.readOnly}>
            <Inputs />
          </fieldset>
        </section>
        <Splitter />
        <section class="pane results" aria-label="Results">
          {options.panels.length > 0 && <Results />}
          {options.console && <Console />}
        </section>
      </div>
    </div>
  );
}
