//! A pattern compiled to a program for the backtracking machine.
//!
//! `Split`, `Jump` and `Save` are those of Cox, "Regular expression matching: the virtual machine
//! approach" (2009). Two restrictions make our machine simpler than that one:
//!
//! - The only loop is [`Repeat`], over single characters. So every jump leads forwards.
//! - No group lies in an alternative. So every match passes each `Save` exactly once, and
//!   backtracking need not restore the slots: it passes the later ones again.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::super::affix::Affix;
use super::repeat::Repeat;

/// Indexed by a byte. A table of `bool` takes one load to ask, and bits would take a shift too.
pub(super) type ByteSet = Box<[bool; 256]>;

#[derive(Clone)]
pub(super) enum Instruction {
    /// Never empty.
    Literal(Affix),
    Repeat(Repeat),
    /// Go on, and if that fails, go to this instruction instead.
    Split(usize),
    Jump(usize),
    LineStart,
    LineEnd,
    WordBoundary {
        is_unicode: bool,
    },
    /// Notes the position in this slot. Group `n` starts at slot `2n` and ends at slot `2n + 1`.
    Save(usize),
}

/// Appends the instructions of `pattern`; `None` if it repeats more than one character at a time,
/// or has a group that a match may pass by, or an assertion other than `^`, `$` and `\b`.
pub(super) fn compile(pattern: &Hir, program: &mut Vec<Instruction>) -> Option<()> {
    let instruction = match pattern.kind() {
        HirKind::Empty => return Some(()),
        HirKind::Concat(parts) => return parts.iter().try_for_each(|part| compile(part, program)),
        HirKind::Alternation(options) => return compile_options(options, program),
        HirKind::Capture(group) => {
            program.push(Instruction::Save(2 * group.index as usize));
            compile(&group.sub, program)?;
            Instruction::Save(2 * group.index as usize + 1)
        }
        HirKind::Literal(text) => Instruction::Literal(Affix::of(&text.0)),
        HirKind::Class(_) => repeat(pattern, 1, 1, true)?,
        HirKind::Repetition(it) => {
            let max = it.max.map_or(usize::MAX, |max| max as usize);
            match repeat(&it.sub, it.min as usize, max, it.greedy) {
                // `(?:ab)?` is `(?:ab|)`.
                None if (it.min, max, it.greedy) == (0, 1, true) => {
                    return compile_options(&[(*it.sub).clone(), Hir::empty()], program);
                }
                instruction => instruction?,
            }
        }
        HirKind::Look(Look::Start) => Instruction::LineStart,
        HirKind::Look(Look::End) => Instruction::LineEnd,
        HirKind::Look(Look::WordUnicode) => Instruction::WordBoundary { is_unicode: true },
        HirKind::Look(Look::WordAscii) => Instruction::WordBoundary { is_unicode: false },
        HirKind::Look(_) => return None,
    };
    program.push(instruction);
    Some(())
}

/// Targets are filled in once they are known. `a|b` becomes:
///
/// ```text
///        Split(other)
///        a
///        Jump(end)
/// other: b
/// end:
/// ```
fn compile_options(options: &[Hir], program: &mut Vec<Instruction>) -> Option<()> {
    if options.iter().any(|option| option.properties().explicit_captures_len() > 0) {
        return None;
    }
    let (last, others) = options.split_last()?;
    let mut jumps = Vec::new();
    for option in others {
        let split = program.len();
        program.push(Instruction::Split(0));
        compile(option, program)?;
        jumps.push(program.len());
        program.push(Instruction::Jump(0));
        program[split] = Instruction::Split(program.len());
    }
    compile(last, program)?;
    for jump in jumps {
        program[jump] = Instruction::Jump(program.len());
    }
    Some(())
}

/// `None` unless `single` is a class of characters, or one byte.
fn repeat(single: &Hir, min: usize, max: usize, is_greedy: bool) -> Option<Instruction> {
    let ranges: Vec<(u32, u32)> = match single.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start().into(), range.end().into())).collect()
        }
        HirKind::Literal(text) if text.0.len() == 1 => vec![(text.0[0].into(), text.0[0].into())],
        _ => return None,
    };
    Some(Instruction::Repeat(Repeat::new(ranges, min, max, is_greedy)))
}

/// Every byte with which a match may begin; `None` if it may be empty.
pub(super) fn first_bytes(program: &[Instruction]) -> Option<ByteSet> {
    let mut first = beyond_ascii();
    // Jumps only lead forwards, so one pass finds all that are reached before any text is taken.
    let mut is_reached = vec![false; program.len() + 1];
    is_reached[0] = true;
    for (index, instruction) in program.iter().enumerate() {
        match instruction {
            _ if !is_reached[index] => {}
            Instruction::Literal(text) => first[usize::from(text.bytes()[0])] = true,
            Instruction::Repeat(repeat) => {
                add_all(&mut first, &repeat.bytes);
                is_reached[index + 1] |= repeat.min == 0;
            }
            Instruction::Split(other) => {
                is_reached[index + 1] = true;
                is_reached[*other] = true;
            }
            Instruction::Jump(target) => is_reached[*target] = true,
            _ => is_reached[index + 1] = true,
        }
    }
    (!is_reached[program.len()]).then_some(first)
}

/// Every byte that a match may take before its anchor. That is the first literal of `certain`, the
/// instructions that every match passes; or if it has none, the end of the line.
///
/// `None` without an anchor, or if a space is such a byte: a walk back would then tend to cross the
/// whole line, and rule out nothing.
pub(super) fn bytes_before_anchor(certain: &[Instruction]) -> Option<ByteSet> {
    let literal = certain.iter().position(|it| matches!(it, Instruction::Literal(_)));
    let line_end = certain.iter().position(|it| matches!(it, Instruction::LineEnd));
    let mut bytes = beyond_ascii();
    for instruction in &certain[..literal.or(line_end)?] {
        if let Instruction::Repeat(repeat) = instruction {
            add_all(&mut bytes, &repeat.bytes);
        }
    }
    (!bytes[usize::from(b' ')]).then_some(bytes)
}

/// A class may hold characters that begin or go on with any of these.
fn beyond_ascii() -> ByteSet {
    Box::new(std::array::from_fn(|byte| byte >= 128))
}

fn add_all(set: &mut ByteSet, others: &ByteSet) {
    for (is_member, is_other) in set.iter_mut().zip(others.iter()) {
        *is_member |= is_other;
    }
}
