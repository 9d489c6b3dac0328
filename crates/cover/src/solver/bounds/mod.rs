//! Lower bounds. A price on each row gives one: the needs are sold at those prices, and each
//! column that is then worth more than it costs is bought. Floating point proposes the prices, and
//! [`exact`] says what they prove.

pub(super) mod ascent;
pub(super) mod exact;
pub(super) mod pricing;
pub(super) mod sifting;
