// Downloads the game's WebAssembly file and reports the download's progress.

/**
 * Progress is measured against the file's size at build time, because the Content-Length header may
 * be missing or may give the compressed size.
 */
export async function fetchWasm(onProgress: (fraction: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(WASM_FILE);
  if (!response.ok || !response.body) throw new Error(`${WASM_FILE}: HTTP ${response.status}`);

  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      onProgress(received / WASM_BYTES);
      output.enqueue(chunk);
    },
  });
  const wasm = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (received !== WASM_BYTES) throw new Error(`${WASM_FILE}: ${received} of ${WASM_BYTES} bytes`);
  return wasm;
}
