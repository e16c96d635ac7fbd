import type { Problem } from "../evaluator/protocol.ts";
import { ProblemItem } from "./ProblemItem.tsx";
import { useStore } from "./store-context.ts";

/** Under the editor, so that nothing above moves when a problem comes or goes. */
export function Problems() {
  const { session } = useStore();
  const [problems = [], hints = []] = [session.part("problems"), session.part("hints")];
  const explained = session.part("explained") ?? {};
  if (session.part("pasted") || problems.length + hints.length === 0) return null;
  const section = (label: string, list: Problem[]) =>
    list.length > 0 && (
      <section class={label.toLowerCase()} aria-label={label}>
        {list.map((problem) => (
          <ProblemItem problem={problem} explanation={explained[problem.key]} />
        ))}
      </section>
    );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="drawer findings" tabIndex={0}>
      {section("Problems", problems)}
      {section("Hints", hints)}
    </div>
  );
}
