import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  hint: string;
  values: string[];
  suggestions: string[];
  onChange(values: string[]): void;
}

/** A box for each value, and an empty one for the next. */
export function ListField({ label, hint, values, suggestions, onChange }: Props) {
  const id = useId();
  // A box that has been emptied keeps its place while it has the focus.
  const [editing, setEditing] = useState<string[]>();
  const boxes = editing ?? values;

  return (
    <div class="field">
      <label for={`${id}-0`}>{label}</label>
      {(boxes.at(-1) === "" ? boxes : [...boxes, ""]).map((value, index) => (
        <input
          id={`${id}-${index}`}
          aria-label={index ? `${label} ${index + 1}` : undefined}
          list={id}
          value={value}
          placeholder={hint}
          spellcheck={false}
          onBlur={() => setEditing(undefined)}
          onInput={(event) => {
            const next = boxes.toSpliced(index, 1, event.currentTarget.value);
            setEditing(next);
            onChange(next.filter(Boolean));
          }}
        />
      ))}
      <datalist id={id}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </div>
  );
}
