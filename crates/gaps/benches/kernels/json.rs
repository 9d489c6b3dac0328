//! `kernel::json_layouts` against the crate serde_json. Both check the whole line, and copy nothing.

use std::fmt;

use fastrand::Rng;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::kernel::JsonLayouts;
use crate::{Contender, Sample, lines, prose, timestamp};

pub(crate) fn compare() {
    type Writer = fn(&mut Rng, u32) -> String;
    let cases: [(&str, &str, Writer); 8] = [
        ("Flat, key first", "seq", |random, id| format!(r#"{{"seq":{id},{}}}"#, flat(random))),
        ("Flat, key last", "seq", |random, id| format!(r#"{{{},"seq":{id}}}"#, flat(random))),
        ("Nested, short", "event.seq", |random, id| {
            let time = timestamp(random);
            let took = random.u8(..);
            format!(r#"{{"time":"{time}","event":{{"kind":"tick","seq":{id}}},"took":{took}}}"#)
        }),
        ("Nested, key first", "meta.id", |random, id| {
            format!(r#"{{"meta":{{"id":"{id}","version":2}},{}}}"#, order(random))
        }),
        ("Nested, key last", "meta.id", |random, id| {
            format!(r#"{{{},"meta":{{"version":2,"id":"{id}"}}}}"#, order(random))
        }),
        ("Flat, with spaces", "seq", |random, id| {
            let members = flat(random).replace("\":", "\": ").replace(',', ", ");
            format!(r#"{{"seq": {id}, {members}}}"#)
        }),
        ("A long message", "seq", |random, id| {
            let time = timestamp(random);
            let message = prose(random, 40);
            format!(r#"{{"time":"{time}","seq":{id},"message":"{message}"}}"#)
        }),
        ("Arrays of numbers", "seq", |random, id| {
            let readings: Vec<_> = (0..20).map(|_| format!("{:.3}", 99.0 * random.f32())).collect();
            format!(r#"{{"seq":{id},"readings":[{}]}}"#, readings.join(","))
        }),
    ];
    println!("\n| Lines | Bytes | Kernel | serde_json | Ratio |");
    println!("|---|---|---|---|---|");
    for (name, path, line) in cases {
        let sample = Sample::new(|random, id| (line(random, id), true));
        let keys: Vec<&str> = path.split('.').collect();
        let times = sample.race(&mut [
            ("the kernel", by_layouts(path)),
            ("serde_json", each_line(|line| value_at(line, &keys))),
        ]);
        let bytes = sample.bytes_a_line();
        let ratio = times[1] / times[0];
        println!("| {name} | {bytes} | {:.0} ns | {:.0} ns | {ratio:.2}× |", times[0], times[1]);
    }
}

fn flat(random: &mut Rng) -> String {
    let time = timestamp(random);
    let worker = random.u8(..16);
    let took = random.u8(..);
    let is_cached = random.bool();
    format!(
        r#""time":"{time}","level":"info","host":"worker-{worker}","took":{took},"cached":{is_cached}"#
    )
}

fn order(random: &mut Rng) -> String {
    let item = |random: &mut Rng| {
        let sku = random.u16(..);
        let price = random.u8(..);
        format!(r#"{{"sku":"A-{sku}","price":{price}.99,"gift":false}}"#)
    };
    let items: Vec<_> = (0..random.usize(1..5)).map(|_| item(random)).collect();
    let items = items.join(",");
    let note = prose(random, 3);
    let customer = format!(r#"{{"name":"Customer {}","email":null}}"#, random.u16(..));
    format!(r#""customer":{customer},"items":[{items}],"note":"{note}""#)
}

/// It learns a layout from the first line that has it.
fn by_layouts(path: &str) -> Contender<'_> {
    let mut layouts = JsonLayouts::new(&[path.to_owned()]);
    Box::new(move |block, ids| {
        let mut start = 0;
        let mut found = [None];
        while start < block.len() {
            start = layouts.read(block, start, &mut found).unwrap_or_else(|| {
                let line = block[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap();
                layouts.learn(line);
                layouts.read(block, start, &mut found).unwrap()
            });
            ids.extend(found[0]);
        }
    })
}

/// UTF-8 is checked once a block, so that it weighs little.
fn each_line<'a>(find: impl Fn(&str) -> Option<&str> + 'a) -> Contender<'a> {
    Box::new(move |block, ids| {
        let text = str::from_utf8(block).unwrap();
        for (start, end) in lines(block) {
            if let Some(id) = find(&text[start..end]) {
                let first = id.as_ptr().addr() - block.as_ptr().addr();
                ids.push((first, first + id.len()));
            }
        }
    })
}

fn value_at<'a>(line: &'a str, keys: &[&str]) -> Option<&'a str> {
    let mut parser = serde_json::Deserializer::from_str(line);
    let value = Path(keys).deserialize(&mut parser).ok()?;
    parser.end().ok()?;
    Some(value?.get().trim_matches('"'))
}

/// Follows these keys into an object, and skips all its other members.
struct Path<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Path<'_> {
    type Value = Option<&'de RawValue>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        match self.0 {
            [] => Deserialize::deserialize(parser).map(Some),
            _ => parser.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Path<'_> {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, mut members: M) -> Result<Self::Value, M::Error> {
        let mut found = None;
        while let Some(key) = members.next_key::<&str>()? {
            if found.is_none() && key == self.0[0] {
                found = members.next_value_seed(Path(&self.0[1..]))?;
            } else {
                members.next_value::<IgnoredAny>()?;
            }
        }
        Ok(found)
    }
}
