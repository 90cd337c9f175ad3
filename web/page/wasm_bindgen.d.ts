// What wasm-bindgen's script gives `worker.js`.
declare const wasm_bindgen: {
  /** Does nothing after the first call. */
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: string, host: Host): string;
};
