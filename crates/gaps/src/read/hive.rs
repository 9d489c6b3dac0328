//! The columns that Hive, Spark and their like keep in the path of a file: `topic=orders/part-0`.

use percent_encoding::percent_decode_str;

/// What Hive writes for a null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// Names and values, from the outermost folder in.
#[derive(Clone, Default)]
pub(crate) struct Keys(Vec<(String, String)>);

impl Keys {
    pub(crate) fn in_path(path: &str) -> Self {
        let mut folders = path.split(std::path::is_separator);
        folders.next_back();
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let pairs = folders.filter_map(|folder| folder.split_once('='));
        let pairs = pairs.filter(|(name, _)| !name.is_empty());
        let key = |(name, value)| (decoded(name), decoded(if value == NULL { "" } else { value }));
        Self(pairs.map(key).collect())
    }

    /// That of the innermost key with this name, in any case.
    pub(super) fn value_of(&self, wanted: &str) -> Option<&str> {
        let wanted = wanted.trim().to_lowercase();
        self.iter().rfind(|(name, _)| name.to_lowercase() == wanted).map(|(_, value)| value)
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_folders_hold_keys() {
        let keys = Keys::in_path("=x/day=1/Day=10%3A30/city=__HIVE_DEFAULT_PARTITION__/part=0.csv");
        let values = ["day", "city", "part", ""].map(|name| keys.value_of(name));
        assert_eq!(values, [Some("10:30"), Some(""), None, None]);
    }
}
