import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  initial: string;
  taken: string[];
  /** With no name, the user has given up. */
  onFinish(name?: string): void;
}

export function FileNameInput({ initial, taken, onFinish }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  function onKeyDown({ key }: KeyboardEvent) {
    const box = input.current as HTMLInputElement;
    const name = box.value.trim();
    const clashes = key === "Enter" && name !== initial && taken.includes(name);
    box.setCustomValidity(clashes ? `This cycle already has a file named ${name}.` : "");
    if (key === "Escape") onFinish();
    if (key === "Enter" && box.reportValidity()) onFinish(name);
  }

  return (
    <input
      ref={input}
      class="file-name"
      aria-label="File name"
      placeholder="modules/app/main.tf"
      defaultValue={initial}
      spellcheck={false}
      onKeyDown={onKeyDown}
      onBlur={() => onFinish()}
    />
  );
}
