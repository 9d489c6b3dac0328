//! Going through the positions of a box.

use std::ops::AddAssign;

/// Steps to the next position in the order of a dictionary, among those whose arguments all lie
/// from `first` to `last`. After the last position, it returns false and begins again.
#[inline]
pub(crate) fn advance<T>(position: &mut [T], first: T, last: T) -> bool
where
    T: Copy + PartialOrd + AddAssign + From<u8>,
{
    for argument in position.iter_mut().rev() {
        if *argument < last {
            *argument += T::from(1);
            return true;
        }
        *argument = first;
    }
    false
}
