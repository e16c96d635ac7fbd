import { useStore } from "./store-context.ts";

export function Description() {
  const { description } = useStore().draft.scenario.value;
  if (typeof description !== "string" || !description.trim()) return null;
  const paragraphs = description.trim().split(/\n\s*\n/);
  return (
    <div class="description">
      {paragraphs.map((text) => (
        <p>{text}</p>
      ))}
    </div>
  );
}
