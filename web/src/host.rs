//! The worker that runs a request, with the file that it reads and the one that it writes.

use queens::Event;
use serde_json::Value;
use std::io::{self, Read, Write};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    /// Tells the page how much is done, from 0 to 1.
    #[wasm_bindgen(method)]
    pub fn progress(this: &Host, fraction: f64);

    /// Turns the bytes that are written from now on into progress.
    #[wasm_bindgen(method, js_name = expectBytes)]
    pub fn expect_bytes(this: &Host, bytes: f64);

    #[wasm_bindgen(method)]
    fn news(this: &Host, json: &str);

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_into(this: &Host, buffer: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(method, js_name = write)]
    fn keep(this: &Host, bytes: &[u8]);
}

impl Host {
    /// Passes on the progress of the library's long work.
    pub fn listener(&self) -> impl FnMut(Event) {
        |event| {
            if let Event::Progress(progress) = event {
                self.progress(progress.fraction);
            }
        }
    }

    /// Gives the page part of an answer before the rest is known.
    pub fn tell(&self, part: &Value) {
        self.news(&part.to_string());
    }
}

impl Read for &Host {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_into(buffer)
            .map_err(|_| io::Error::other("it is a folder, or has changed since it was chosen"))
    }
}

impl Write for &Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.keep(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
