//! Can these constraints express that one?
//!
//! A [`Problem`] is a value to solve or prove, and a [`Function`] one to minimise. The requests
//! take relations as the command does: by name, tuples, formula or file.
//!
//! ```
//! use hardnut::gadget::{Find, Status};
//! use hardnut::{Budget, InMemory, Request};
//!
//! let mut request = Find::default();
//! request.target = "ONE".into();
//! request.using = vec!["CH(x,y,z) = (x | y) & !(y & z)".into()];
//!
//! let answer = request.answer(&InMemory::new(), &Budget::new())?;
//! assert_eq!(answer.status, Status::Impossible);
//! assert_eq!(answer.polymorphism.map(|it| it.name).as_deref(), Some("majority"));
//! # Ok::<(), hardnut::Error>(())
//! ```

mod arguments;
mod classifying;
mod drawing;
mod encoded;
mod encoding;
mod evaluating;
mod examiner;
mod explanation;
mod finding;
mod function;
mod karnaugh;
mod layout;
mod marking;
mod notation;
mod parts;
mod problem;
mod reducing;
mod writing;

pub use classifying::{BrokenClass, Classified, Classify};
pub use encoded::{Encoded, EncodedOutput, MissedLiteral};
pub use encoding::{Encode, SboxTable};
pub use evaluating::{Eval, Evaluated};
pub use finding::{Construction, Find, Found, Reason, Status};
pub use function::{Fewest, Function};
pub use hardnut_gadget::Step;
pub use marking::{Grade, Mark, Marked, MarkedAnswer};
pub use parts::{Constraints, Polymorphism, SpelledConstraint, SpelledRelation};
pub use problem::{Problem, Relation};
pub use reducing::{Reduce, ReductionStatus, Rewritten, VariableName};
