// Imported lazily, and through this file so that the rest of the library is left behind.

export { unzipSync } from "fflate";
