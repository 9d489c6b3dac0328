//! A message as the page gets it: in pieces, so that it can word the settings itself.

use hardnut::{Message, Setting, SettingValue, printable};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Piece {
    Text(String),
    Setting {
        /// The field of the request.
        setting: &'static str,
        /// What is suggested for it, as it would be typed. A switch has none.
        value: Option<String>,
        /// The command's words for both.
        flag: String,
    },
}

impl From<&Setting> for Piece {
    fn from(setting: &Setting) -> Self {
        let value = match &setting.value {
            Some(SettingValue::Number(number)) => Some(number.to_string()),
            Some(SettingValue::Text(text)) => Some(printable(text).into_owned()),
            _ => None,
        };
        Self::Setting { setting: setting.name, value, flag: setting.flag() }
    }
}

/// The texts and the settings of `message`, in order.
pub(crate) fn pieces(message: &Message) -> Vec<Piece> {
    message.map_pieces(|text| Piece::Text(text.to_owned()), |setting| setting.into())
}

#[cfg(test)]
mod tests {
    use hardnut_input::message;
    use serde_json::json;

    use super::*;

    #[test]
    fn settings_stand_apart_from_any_text() {
        let message = message!(
            "Žofia's --column 01; add ",
            Setting::text("name_column", "Inv no\n"),
            Setting::number("from", -3),
            " or ",
            Setting::on("skip_bad"),
        );
        let expected = json!([
            "Žofia's --column 01; add ",
            {"setting": "name_column", "value": r"Inv no\n", "flag": r"--name-column 'Inv no\n'"},
            {"setting": "from", "value": "-3", "flag": "--from=-3"},
            " or ",
            {"setting": "skip_bad", "value": null, "flag": "--skip-bad"},
        ]);
        assert_eq!(json!(pieces(&message)), expected);
    }
}
