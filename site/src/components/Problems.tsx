import { ProblemItem } from "./ProblemItem.tsx";
import { useStore } from "./store-context.ts";

/** Under the editor, so that nothing above moves when a problem comes or goes. */
export function Problems() {
  const problems = useStore().session.part("problems") ?? [];
  if (!problems.length) return null;
  return (
    <section class="drawer problems" aria-label="Problems">
      {problems.map((problem) => (
        <ProblemItem problem={problem} />
      ))}
    </section>
  );
}
