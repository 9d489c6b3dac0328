//! What a network is held to, and its verdict. `gadget eval` uses it for one answer or for many.

use hardnut_gadget::{
    Evaluator, Freedoms, NamedNetwork, NamedRelation, NetworkFault, NetworkRules, Relation,
    builtin, input_list, read_network,
};

use super::arguments::Arguments;
use super::{Eval, Evaluated, SpelledRelation};
use crate::view::counted;
use crate::{Budget, Error, FileError, Source, Stop};

pub(super) struct Examiner {
    target: Option<NamedRelation>,
    /// Whether the target is written as `CH(x, y, z)`, so that its columns are inputs by name.
    binds_by_name: bool,
    rules: NetworkRules,
}

impl Examiner {
    /// It reads all of a request but its network.
    pub fn new(request: &Eval, arguments: &mut Arguments<'_>) -> Result<Self, Error> {
        let target = request.target.as_deref().map(|text| arguments.target(text)).transpose()?;
        let is_call = |text: &str| {
            text.split_once('(')
                .is_some_and(|(name, rest)| builtin(name.trim()).is_some() && !rest.contains('='))
        };
        let mut rules = NetworkRules::default();
        rules.inputs = request.inputs.as_deref().map(input_list).transpose()?;
        rules.likely_inputs = target.iter().flat_map(|target| target.columns.clone()).collect();
        rules.using = arguments.relations(&request.using)?;
        rules.freedoms = Freedoms::new(request.equality, request.constants, request.negation);
        // A fault in these is the request's, and must not be laid to an answer.
        hardnut_gadget::Language::new(rules.using.clone(), rules.freedoms)?;
        Ok(Self { target, binds_by_name: request.target.as_deref().is_some_and(is_call), rules })
    }

    pub fn target(&self) -> Option<SpelledRelation> {
        self.target.as_ref().map(SpelledRelation::of)
    }

    /// The verdict on a network. It is an error if the text is none, or has other inputs than the
    /// target.
    pub fn examine(&self, source: Source, budget: &Budget) -> Result<Evaluated, Error> {
        let mut answer = Evaluated::unknown(self.target());
        let is_marking = self.target.is_some() || !self.rules.using.is_empty();
        let reading = match read_network(source, &self.rules, budget) {
            Ok(reading) => reading,
            Err(NetworkFault::BrokenRule(error)) if is_marking => {
                answer.matches = self.target.as_ref().map(|_| false);
                answer.broken_rule = Some(with_line(&error));
                return Ok(answer);
            }
            Err(NetworkFault::BrokenRule(error) | NetworkFault::Unreadable(error)) => {
                return Err(error.into());
            }
        };
        let named = reading.content;
        answer.inputs = named.names[..named.network.inputs()].to_vec();
        answer.constraint_count = named.network.constraints().len();
        answer.notes = reading.notes;
        let wanted =
            self.target.as_ref().map(|target| self.wanted(target, &mut answer)).transpose()?;
        answer.stop = evaluate(&named, wanted.as_ref(), &mut answer, budget).err();
        answer.complete = answer.stop.is_none();
        Ok(answer)
    }

    /// The target, with a column for each of the answer's inputs in turn.
    fn wanted(&self, target: &NamedRelation, answer: &mut Evaluated) -> Result<Relation, Error> {
        let NamedRelation { name, columns, relation, .. } = target;
        if columns.len() != answer.inputs.len() {
            let columns = counted(columns.len(), "column");
            let inputs = counted(answer.inputs.len(), "input");
            return Err(Error::invalid(format!(
                "{name} has {columns}, but the network has {inputs}"
            )));
        }
        let place = |column| answer.inputs.iter().position(|input| input == column);
        let places: Option<Vec<usize>> = columns.iter().map(place).collect();
        let Some(places) = places.filter(|places| !places.is_sorted()) else {
            return Ok(relation.clone());
        };
        let by_name = Relation::from_fn(places.len(), |tuple| {
            relation.contains(
                (0..).zip(&places).map(|(column, input)| (tuple >> input & 1) << column).sum(),
            )
        });
        if self.binds_by_name {
            answer.target_arguments = Some(columns.clone());
            return Ok(by_name);
        }
        if by_name != *relation {
            let [columns, inputs] = [columns, &answer.inputs].map(|names| names.join(", "));
            answer.notes.push(format!(
                "The columns of {name} ({columns}) were matched with the inputs ({inputs}) \
                 by their order."
            ));
        }
        Ok(relation.clone())
    }
}

/// What an error says, without the name of its file.
pub(super) fn with_line(error: &FileError) -> String {
    let cause = error.cause();
    error.line().map_or_else(|| cause.to_string(), |line| format!("line {line}: {cause}"))
}

fn evaluate(
    named: &NamedNetwork,
    wanted: Option<&Relation>,
    answer: &mut Evaluated,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut evaluator = Evaluator::new(&named.network, &named.language, budget)?;
    let simulated = evaluator.relation()?;
    answer.tuples = Some(simulated.spelled());
    answer.name = builtin_name(&simulated);
    let Some(wanted) = wanted else { return Ok(()) };
    let accepted = simulated.tuples().filter(|&tuple| !wanted.contains(tuple));
    let rejected = wanted.tuples().filter(|&tuple| !simulated.contains(tuple));
    answer.matches = Some(simulated == *wanted);
    answer.wrongly_accepted = accepted.clone().map(|tuple| wanted.spell(tuple)).collect();
    answer.wrongly_rejected = rejected.map(|tuple| wanted.spell(tuple)).collect();
    if let Some(first) = accepted.clone().next() {
        let values = evaluator.solution(first)?.into_iter().flatten().map(u8::from);
        answer.loophole =
            named.names.iter().cloned().zip(values).skip(answer.inputs.len()).collect();
    }
    Ok(())
}

fn builtin_name(relation: &Relation) -> Option<String> {
    let arity = relation.arity();
    let fixed = ["ONE", "CH", "EQ", "NEQ", "IMPL"].map(String::from);
    let families = ["TRUE", "FALSE", "OR", "NAND", "NAE", "XOR", "EVEN", "EQ"]
        .map(|it| format!("{it}{arity}"));
    let counts = (0..=arity).map(|ones| format!("{ones}in{arity}"));
    let weak = relation.forbidden().next().map(|tuple| format!("S{}", relation.spell(tuple)));
    let mut names = fixed.into_iter().chain(families).chain(counts).chain(weak);
    names.find(|name| builtin(name).is_some_and(|it| it.as_ref() == Ok(relation)))
}
