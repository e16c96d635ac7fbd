interface Props {
  label: string;
  hint: string;
  type?: "text" | "number";
  value: string | undefined;
  /** An empty field is undefined. */
  onChange(value: string | undefined): void;
}

export function TextField({ label, hint, type = "text", value = "", onChange }: Props) {
  return (
    <label class="field narrow">
      {label}
      <input
        type={type as "text"}
        value={value}
        placeholder={hint}
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value || undefined)}
      />
    </label>
  );
}
