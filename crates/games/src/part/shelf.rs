//! What the positions of a batch share: files that have been read, and tables of values.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Error;

type Things = FxHashMap<(TypeId, String), Rc<dyn Any>>;

/// Things by their type and their name. The default keeps nothing, which suits a single position.
#[derive(Default)]
pub(crate) struct Shelf(Option<RefCell<Things>>);

impl Shelf {
    pub(crate) fn keeping() -> Self {
        Self(Some(RefCell::default()))
    }

    pub(crate) fn keeps(&self) -> bool {
        self.0.is_some()
    }

    /// The `T` of this name, which is made if there is none yet.
    pub(crate) fn get<T: Any>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        let Some(things) = &self.0 else { return make().map(Rc::new) };
        let key = (TypeId::of::<T>(), name.to_owned());
        let known = things.borrow().get(&key).and_then(|thing| thing.clone().downcast().ok());
        known.map_or_else(
            || {
                let made = Rc::new(make()?);
                things.borrow_mut().insert(key, made.clone());
                Ok(made)
            },
            Ok,
        )
    }

    /// The only `T`, which begins empty.
    pub(crate) fn table<T: Any + Default>(&self) -> Result<Rc<T>, Error> {
        self.get("", || Ok(T::default()))
    }
}
