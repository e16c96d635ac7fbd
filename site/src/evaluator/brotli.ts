import init, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";

const OUTPUT_BYTES = 1 << 20;

/** What DecompressionStream would be if every browser's knew Brotli. `decoder` is the library's wasm file. */
export async function brotliStream(decoder: Response): Promise<TransformStream<Uint8Array, Uint8Array>> {
  await init({ module_or_path: decoder });
  const stream = new DecompressStream();
  let code = BrotliStreamResultCode.NeedsMoreInput;
  return new TransformStream({
    transform(chunk, output) {
      let rest = chunk;
      do {
        const result = stream.decompress(rest, OUTPUT_BYTES);
        output.enqueue(result.buf);
        code = result.code;
        rest = rest.subarray(result.input_offset);
        result.free();
      } while (code === BrotliStreamResultCode.NeedsMoreOutput);
    },
    flush() {
      stream.free();
      if (code !== BrotliStreamResultCode.ResultSuccess) throw new Error("the download was cut short");
    },
  });
}
