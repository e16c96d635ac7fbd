// The one script of a site that is opened from disk. Its element names the module that the page would have had.

import { keepStorage, mirrorStorage } from "./disk-storage.ts";

const starts: Record<string, () => unknown> = {
  page: () => import("../page.ts"),
  workshop: () => mirrorStorage().finally(() => import("../workshop/main.ts")),
  storage: keepStorage,
};

starts[document.currentScript?.dataset.start ?? ""]?.();
