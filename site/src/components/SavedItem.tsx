import { useState } from "preact/hooks";
import { IconButton } from "./IconButton.tsx";

interface Props {
  /** What kind of thing it is, such as "draft". */
  noun: string;
  /** Code that it is known by. */
  code: string;
  details: string;
  current?: boolean;
  onOpen(button: HTMLElement): void;
  onDelete(): void;
}

/** A row in a list of saved scenarios. Deleting can't be undone, so it takes two presses. */
export function SavedItem({ noun, code, details, current, onOpen, onDelete }: Props) {
  const [doomed, setDoomed] = useState(false);
  return (
    <li aria-current={current}>
      <button type="button" class="saved" onClick={(event) => onOpen(event.currentTarget)}>
        <code>{code.replace(/\s+/g, " ").trim().slice(0, 120) || "(empty)"}</code>
        <span class="quiet">{details}</span>
      </button>
      {doomed ? (
        <button type="button" class="error" ref={focus} onClick={onDelete}>
          Delete for good
        </button>
      ) : (
        <IconButton icon="close" label={`Delete this ${noun}`} onClick={() => setDoomed(true)} />
      )}
    </li>
  );
}

const focus = (button: HTMLElement | null) => button?.focus();
