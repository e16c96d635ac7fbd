import type { Autosave } from "../saving/autosave.ts";
import { IconButton } from "./IconButton.tsx";
import { useStore } from "./store-context.ts";

/** `faults` are those of the element's attributes. */
export function Notice({ faults, autosave }: { faults: string[]; autosave?: Autosave }) {
  const { notice, session } = useStore();
  const dismiss = () => {
    notice.value = "";
  };
  return (
    <div role="alert">
      {[...faults, autosave?.failure.value].map((text) => text && <p class="notice">{text}</p>)}
      {notice.value && (
        <p class="notice">
          <span>{notice.value}</span>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </p>
      )}
      {session.failure.value && (
        <p class="notice">
          <span>{session.failure.value}</span>
          <button type="button" onClick={() => session.refresh()}>
            Try again
          </button>
        </p>
      )}
    </div>
  );
}
