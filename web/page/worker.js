// Runs the library, off the page's thread. The builder puts wasm-bindgen's script before this one.

/* global wasm_bindgen */

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** Each read of a file has a fixed cost, so they are large. */
const BYTES_IN_A_READ = 4 << 20;

/** What `src/host.rs` calls. */
class Host {
  lastReport = 0;
  /** The bytes that have been taken from the file, and those of them that the library has not had yet. */
  taken = 0;
  unread = new Uint8Array();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  written = [];
  writtenBytes = 0;
  expectedBytes = Infinity;

  /** @param {Blob} file */
  constructor(file) {
    this.file = file;
  }

  /** @param {number} fraction */
  progress(fraction) {
    if (performance.now() < this.lastReport + MILLISECONDS_BETWEEN_REPORTS) return;
    this.lastReport = performance.now();
    postMessage({ fraction });
  }

  /** @param {string} json */
  news(json) {
    postMessage({ news: JSON.parse(json) });
  }

  /** @param {Uint8Array} buffer */
  read(buffer) {
    if (this.unread.length === 0) {
      this.progress(this.taken / this.file.size);
      this.unread = new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(this.file.slice(this.taken, this.taken + BYTES_IN_A_READ)),
      );
      this.taken += this.unread.length;
    }
    const bytes = this.unread.subarray(0, buffer.length);
    buffer.set(bytes);
    this.unread = this.unread.subarray(bytes.length);
    return bytes.length;
  }

  /** @param {number} bytes */
  expectBytes(bytes) {
    this.expectedBytes = bytes;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  write(bytes) {
    this.written.push(bytes.slice());
    this.writtenBytes += bytes.length;
    this.progress(this.writtenBytes / this.expectedBytes);
  }
}

onmessage = (
  /** @type {MessageEvent<{library: WebAssembly.Module, request: string, file: Blob}>} */ { data: { library, request, file } },
) => {
  try {
    wasm_bindgen.initSync({ module: library });
    const host = new Host(file);
    const answer = JSON.parse(wasm_bindgen.answer(request, host));
    postMessage({ answer, written: new Blob(host.written) });
  } catch (error) {
    // WebAssembly ends without a message when it gets no more memory.
    const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    postMessage({
      error: isCrash
        ? "this needs more memory than the browser gives; the queens command has no such limit"
        : /** @type {Error} */ (error).message,
    });
  }
};
