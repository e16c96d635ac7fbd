// The first script of the site's pages. It is small, so the evaluator is on its way while the editor is still being read.

import { loadModule } from "./evaluator/assets.ts";

// The playground asks again, and reports any failure.
loadModule().catch(() => {});
