//! The zstd library, which is in C. WebAssembly goes without, so that it needs no C compiler.

#[cfg(not(target_family = "wasm"))]
pub use zstd::Decoder;
#[cfg(not(target_family = "wasm"))]
pub use zstd::bulk::{compress, decompress};

#[cfg(target_family = "wasm")]
pub use absent::{Decoder, compress, decompress};

/// The same names, each of which refuses.
#[cfg(target_family = "wasm")]
#[expect(missing_docs, clippy::new_ret_no_self)]
mod absent {
    use std::io;

    #[derive(Debug)]
    pub struct Decoder;

    impl Decoder {
        pub fn new(_packed: impl io::Read) -> io::Result<io::Empty> {
            Err(refusal())
        }
    }

    pub fn compress(_content: &[u8], _level: i32) -> io::Result<Vec<u8>> {
        Err(refusal())
    }

    pub fn decompress(_packed: &[u8], _capacity: usize) -> io::Result<Vec<u8>> {
        Err(refusal())
    }

    fn refusal() -> io::Error {
        let cause = "this is packed with zstd, which only the hardnut command can read";
        io::Error::new(io::ErrorKind::Unsupported, cause)
    }
}
