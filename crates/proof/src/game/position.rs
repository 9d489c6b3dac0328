use serde::{Deserialize, Serialize};

use super::{
    Bachet, Chomp, Cram, FibonacciNim, Graph, Hackenbush, Lasker, Moore, Nim, NodeKayles,
    NutChocolate, PoisonedChocolate, ReverseNim, Ruleset, Staircase, TakeAndBreak, Term, Wythoff,
};

macro_rules! positions {
    ($($game:ident),* $(,)?) => {
        /// A position of one game.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Position {
            $(#[doc = concat!("See [`", stringify!($game), "`].")] $game($game),)*
        }

        impl Position {
            /// The position with the rules of its game.
            pub fn rules(&self) -> &dyn Ruleset {
                match self {
                    $(Self::$game(position) => position,)*
                }
            }
        }
    };
}

positions! {
    Nim, Bachet, ReverseNim, PoisonedChocolate, Moore, Lasker, Wythoff, Staircase, FibonacciNim,
    TakeAndBreak, NutChocolate, Term, Chomp, Cram, Graph, NodeKayles, Hackenbush,
}
