//! The SHA-256 of an input, by which a workpaper says what was examined.

use hardnut_input::Source;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Error;
use crate::read::Account;
use crate::spill::{Scratch, Spooled};

/// So much is hashed at a time, so that a file of any size takes little memory.
const BLOCK_BYTES: u64 = 256 << 10;

/// One file that was read, as it was then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fingerprint {
    /// What messages call it.
    pub name: String,
    /// What it was read for: `ids`, `summary`, or the setting that named it, such as `voided`.
    pub role: &'static str,
    /// Its size.
    pub bytes: u64,
    /// In lower-case hexadecimal, as `sha256sum` prints it.
    pub sha256: String,
}

/// Adds the fingerprint of `source`, of which nothing has been consumed, to the `account`. It
/// returns a source of just the same bytes.
pub(crate) fn fingerprinted(
    source: Source,
    role: &'static str,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<Source, Error> {
    let name = source.name().to_owned();
    let store = match source.store() {
        Some(store) => store.clone(),
        None => Spooled::copy_of(source, scratch)?.store,
    };
    let bytes = store.size();
    let mut hasher = Sha256::new();
    let mut block = Vec::new();
    for offset in (0..bytes).step_by(BLOCK_BYTES as usize) {
        scratch.budget().check()?;
        block.resize(BLOCK_BYTES.min(bytes - offset) as usize, 0);
        let count = store.read_at(offset, &mut block);
        if count.map_err(|error| hardnut_input::Error::io(&name, error))? < block.len() {
            return Err(Error::InputChanged);
        }
        hasher.update(&block);
    }
    let sha256 = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    account.inputs.push(Fingerprint { name: name.clone(), role, bytes, sha256 });
    Ok(Source::from_store(name, store).up_to(bytes))
}
