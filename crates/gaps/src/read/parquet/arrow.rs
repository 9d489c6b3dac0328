//! What Parquet has no type for, and its writers keep in an Arrow schema among the file's metadata:
//! the zone of a time, and that a number is a pandas period.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use polars_arrow_format::ipc::planus::{self, ReadAsRoot};
use polars_arrow_format::ipc::{FieldRef, MessageHeaderRef, MessageRef, TypeRef};

pub(super) const SCHEMA_KEY: &str = "ARROW:schema";
/// It precedes the length of a message, except in files from before 2019.
const CONTINUATION: [u8; 4] = [0xff; 4];
const DEEPEST_FIELD: usize = 16;
/// Offsets may lead to one field many times, so a short schema could list without end.
const MOST_FIELDS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Annotation {
    /// An IANA name or an offset.
    Zone(String),
    /// With its frequency, such as `M` or `Q-DEC`.
    Period(String),
}

/// By the dotted path of each column that has one; `None` if `schema` is damaged.
pub(super) fn annotations(schema: &str) -> Option<BTreeMap<String, Annotation>> {
    let bytes = BASE64_STANDARD.decode(schema).ok()?;
    let message = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(4..)?;
    let header = MessageRef::read_as_root(message).ok()?.header().ok()??;
    let MessageHeaderRef::Schema(schema) = header else { return None };
    let mut annotations = BTreeMap::new();
    let mut pending = vec![(Vec::new(), schema.fields().ok()?)];
    let mut visited = 0;
    while let Some((parent, fields)) = pending.pop() {
        for field in fields.into_iter().flatten() {
            let field = field.ok()?;
            let path = [&parent[..], &[field.name().ok()?.unwrap_or_default()]].concat();
            annotations.extend(annotation_of(field).ok()?.map(|it| (path.join("."), it)));
            if path.len() < DEEPEST_FIELD {
                pending.push((path, field.children().ok()?));
            }
            visited += 1;
            if visited > MOST_FIELDS {
                return None;
            }
        }
    }
    Some(annotations)
}

fn annotation_of(field: FieldRef<'_>) -> planus::Result<Option<Annotation>> {
    if let Some(TypeRef::Timestamp(kind)) = field.type_()? {
        let zone = kind.timezone()?.filter(|zone| !zone.is_empty());
        return Ok(zone.map(|zone| Annotation::Zone(zone.to_owned())));
    }
    let mut metadata = BTreeMap::new();
    for entry in field.custom_metadata()?.into_iter().flatten() {
        let entry = entry?;
        metadata.insert(entry.key()?.unwrap_or_default(), entry.value()?.unwrap_or_default());
    }
    if metadata.get("ARROW:extension:name") != Some(&"pandas.period") {
        return Ok(None);
    }
    let details = metadata.get("ARROW:extension:metadata").copied().unwrap_or_default();
    let details: serde_json::Value = serde_json::from_str(details).unwrap_or_default();
    Ok(Some(Annotation::Period(details["freq"].as_str().unwrap_or_default().to_owned())))
}
