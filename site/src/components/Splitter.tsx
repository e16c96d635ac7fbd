import { useLayoutEffect, useRef, useState } from "preact/hooks";

const [LEAST, MOST, STEP] = [20, 80, 5];

/** Sets how much of the width the code takes, in percent. */
export function Splitter() {
  const handle = useRef<HTMLHRElement>(null);
  const [share, setShare] = useState(50);
  const move = (to: number) => setShare(Math.min(Math.max(to, LEAST), MOST));
  useLayoutEffect(() => handle.current?.parentElement?.style.setProperty("--share", `${share}%`), [share]);

  return (
    <hr
      ref={handle}
      class="splitter"
      tabIndex={0}
      aria-label="Width of the code"
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      onKeyDown={({ key }) => move(share + ({ ArrowLeft: -STEP, ArrowRight: STEP }[key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        const { left, width } = (currentTarget.parentElement as HTMLElement).getBoundingClientRect();
        move(((clientX - left) / width) * 100);
      }}
    />
  );
}
