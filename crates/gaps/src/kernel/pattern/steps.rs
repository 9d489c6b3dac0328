//! A pattern as a list of steps.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

pub(super) type ByteSet = Box<[bool; 256]>;

#[derive(Clone)]
pub(super) enum Step {
    Literal(Box<[u8]>),
    Repeat(Repeat),
    /// Go on, and if that fails, go to this step instead.
    Fork(usize),
    Jump(usize),
    LineStart,
    LineEnd,
    WordBoundary,
    /// Group `n` starts at mark `2n` and ends at mark `2n + 1`.
    Mark(usize),
}

/// Some characters of one class.
#[derive(Clone)]
pub(super) struct Repeat {
    /// Those of the class that are ASCII.
    pub bytes: ByteSet,
    pub takes_digits: bool,
    /// Whether it takes all but a line feed, as `.` does.
    pub takes_anything: bool,
    pub least: usize,
    pub most: usize,
    pub is_greedy: bool,
}

/// Appends the steps of `pattern`; `None` if it repeats more than one character at a time, or has
/// a group that a match may pass by.
pub(super) fn compile(pattern: &Hir, steps: &mut Vec<Step>) -> Option<()> {
    let step = match pattern.kind() {
        HirKind::Empty => return Some(()),
        HirKind::Concat(parts) => return parts.iter().try_for_each(|part| compile(part, steps)),
        HirKind::Alternation(options) => return compile_options(options, steps),
        HirKind::Capture(group) => {
            steps.push(Step::Mark(2 * group.index as usize));
            compile(&group.sub, steps)?;
            Step::Mark(2 * group.index as usize + 1)
        }
        HirKind::Literal(text) => Step::Literal(text.0.clone()),
        HirKind::Class(_) => repeat(pattern, 1, 1, true)?,
        HirKind::Repetition(it) => {
            let most = it.max.map_or(usize::MAX, |most| most as usize);
            match repeat(&it.sub, it.min as usize, most, it.greedy) {
                None if (it.min, most, it.greedy) == (0, 1, true) => {
                    return compile_options(&[(*it.sub).clone(), Hir::empty()], steps);
                }
                step => step?,
            }
        }
        HirKind::Look(Look::Start) => Step::LineStart,
        HirKind::Look(Look::End) => Step::LineEnd,
        HirKind::Look(Look::WordUnicode | Look::WordAscii) => Step::WordBoundary,
        HirKind::Look(_) => return None,
    };
    steps.push(step);
    Some(())
}

fn compile_options(options: &[Hir], steps: &mut Vec<Step>) -> Option<()> {
    if options.iter().any(|option| option.properties().explicit_captures_len() > 0) {
        return None;
    }
    let (last, others) = options.split_last()?;
    let mut jumps = Vec::new();
    for option in others {
        let fork = steps.len();
        steps.push(Step::Fork(0));
        compile(option, steps)?;
        jumps.push(steps.len());
        steps.push(Step::Jump(0));
        steps[fork] = Step::Fork(steps.len());
    }
    compile(last, steps)?;
    for jump in jumps {
        steps[jump] = Step::Jump(steps.len());
    }
    Some(())
}

fn repeat(single: &Hir, least: usize, most: usize, is_greedy: bool) -> Option<Step> {
    let ranges: Vec<(u32, u32)> = match single.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start().into(), range.end().into())).collect()
        }
        HirKind::Literal(text) if text.0.len() == 1 => vec![(text.0[0].into(), text.0[0].into())],
        _ => return None,
    };
    let has = |byte: u8| ranges.iter().any(|&(first, last)| (first..=last).contains(&byte.into()));
    Some(Step::Repeat(Repeat {
        bytes: Box::new(std::array::from_fn(|byte| byte < 128 && has(byte as u8))),
        takes_digits: (b'0'..=b'9').all(has),
        takes_anything: (0..128).all(|byte| byte == b'\n' || has(byte)),
        least,
        most,
        is_greedy,
    }))
}

/// Every byte with which a match may begin; `None` if it may be empty.
pub(super) fn first_bytes(steps: &[Step]) -> Option<ByteSet> {
    let mut first: ByteSet = Box::new(std::array::from_fn(|byte| byte >= 128));
    // Steps only lead forwards, so one pass finds all that are reached before any text is taken.
    let mut is_reached = vec![false; steps.len() + 1];
    is_reached[0] = true;
    for (index, step) in steps.iter().enumerate() {
        match step {
            _ if !is_reached[index] => {}
            Step::Literal(text) => first[usize::from(text[0])] = true,
            Step::Repeat(repeat) => {
                first.iter_mut().zip(&*repeat.bytes).for_each(|(first, byte)| *first |= byte);
                is_reached[index + 1] |= repeat.least == 0;
            }
            Step::Fork(other) => (is_reached[index + 1], is_reached[*other]) = (true, true),
            Step::Jump(target) => is_reached[*target] = true,
            _ => is_reached[index + 1] = true,
        }
    }
    (!is_reached[steps.len()]).then_some(first)
}
