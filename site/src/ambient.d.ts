// What tools/build.ts supplies to the bundles.

declare module "*.css" {
  const text: string;
  export default text;
}

/** Go's own runtime shim, which defines the class Go. */
declare module "wasm_exec" {}

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare module "build:files" {
  /** Names within dist/, each with a hash of its content so that two releases never mix. */
  export const wasmFile: string;
  export const decoderFile: string;
  export const workerFile: string;
}

declare module "build:examples" {
  const examples: import("./scenario.ts").Example[];
  export default examples;
}
