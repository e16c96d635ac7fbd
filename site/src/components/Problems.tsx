import type { Problem } from "../evaluator/protocol.ts";
import { ProblemItem } from "./ProblemItem.tsx";
import { useStore } from "./store-context.ts";

/** Under the editor, so that nothing above moves when a problem comes or goes. */
export function Problems() {
  const { session } = useStore();
  const explained = session.part("explained") ?? {};
  const drawer = (label: string, list: Problem[] = []) =>
    list.length > 0 && (
      <section class={`drawer ${label.toLowerCase()}`} aria-label={label}>
        {list.map((problem) => (
          <ProblemItem problem={problem} explanation={explained[problem.key]} />
        ))}
      </section>
    );
  if (session.part("pasted")) return null;
  return (
    <>
      {drawer("Problems", session.part("problems"))}
      {drawer("Hints", session.part("hints"))}
    </>
  );
}
