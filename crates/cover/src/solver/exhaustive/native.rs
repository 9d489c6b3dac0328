//! Wide vectors and the counting of bits, which the oldest x86-64 processors lack.

/// Does `work` with the processor's own instructions, as far as it is inlined here. The source is
/// the same either way, and so is the result.
#[inline(always)]
pub(super) fn natively<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { with_features(work) };
    }
    work()
}
