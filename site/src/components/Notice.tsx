import { IconButton } from "./IconButton.tsx";
import { useStore } from "./store-context.ts";

export function Notice() {
  const { notice, session } = useStore();
  const dismiss = () => {
    notice.value = "";
  };
  return (
    <div role="alert">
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
