//! What each method should cost, which decides between them and whether work is refused.
//!
//! The constants are nanoseconds on one AVX2 core. They come from the benchmark in `cutoffs.rs`, as
//! do those in `chirp.rs` and `exact/plan.rs`. Run it on an idle machine:
//!
//! ```text
//! cargo test --release -p castout-core --lib cutoffs -- --ignored --nocapture
//! ```

use crate::job::Estimate;
use crate::modular::Modulus;
use crate::ntt::PRIMES;

/// Below this many points, over all primes and products, work stays on one thread. Threads gain a
/// little on less, but lose more when they have to wait for a core that another program holds.
pub(super) const PARALLEL_POINTS: usize = 1 << 22;
/// From this many on, threads start even if all the cores are busy, as that may soon pass.
pub(super) const LONG_POINTS: usize = 1 << 28;
/// At most this many products count towards [`PARALLEL_POINTS`], because each product by itself
/// must be large enough to share among threads.
pub(super) const PARALLEL_PRODUCTS: usize = 32;

/// One multiplication and addition of the schoolbook product.
const TERM: f64 = 2.1;
/// The same where a product does not fit a word.
const WIDE_TERM: f64 = 4.0;
/// One point through one level of a transform.
const LEVEL: f64 = 0.066;
/// A transform of this many levels fits in the cache.
const CACHED_LEVELS: f64 = 20.0;
/// The extra cost of a point for each level beyond those.
const UNCACHED_LEVEL: f64 = 0.25;
/// One point through the direct products and the passes round a transform.
const POINT: f64 = 0.7;
/// One point's share of joining its residues, for each prime and each other prime.
const JOIN: f64 = 0.45;
/// The fixed cost of one transform.
const CALL: f64 = 60.0;
/// The fixed cost of one product by transforms.
const SETUP: f64 = 300.0;
/// Writing a word in decimal.
pub(super) const PRINT: f64 = 20.0;

/// How two polynomials are multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Schoolbook,
    Transform,
}

/// The `forced` method, or else the faster of the two, with its estimate.
pub(super) fn choose(
    forced: Option<Method>,
    schoolbook: Estimate,
    transform: Estimate,
) -> (Method, Estimate) {
    if forced.map_or(schoolbook.nanos <= transform.nanos, |method| {
        method == Method::Schoolbook
    }) {
        (Method::Schoolbook, schoolbook)
    } else {
        (Method::Transform, transform)
    }
}

/// The schoolbook product of operands with these numbers of non-zero terms, into `len` coefficients.
pub(super) fn schoolbook(q: Modulus, a_terms: usize, b_terms: usize, len: usize) -> Estimate {
    Estimate {
        nanos: 150.0 + schoolbook_terms(q, a_terms as f64 * b_terms as f64) + 0.25 * len as f64,
        bytes: 8.0 * len as f64 + 16.0 * a_terms.min(b_terms) as f64,
    }
}

pub(super) fn schoolbook_terms(q: Modulus, count: f64) -> f64 {
    count * if q.get() <= 1 << 32 { TERM } else { WIDE_TERM }
}

/// A product that takes `transforms` transforms a prime, while `buffers` polynomials are held.
pub(super) fn transform(points: f64, primes: usize, transforms: u32, buffers: u32) -> Estimate {
    let (points, primes) = (points.max(128.0), primes as f64);
    let (join, levels) = (JOIN * (primes - 1.0), points.log2());
    let uncached = (levels - CACHED_LEVELS).max(0.0);
    let each = CALL + points * (LEVEL * levels + UNCACHED_LEVEL * uncached);
    Estimate {
        nanos: SETUP + primes * (f64::from(transforms) * each + points * (POINT + join)),
        // The polynomials lie together, and each prime has its own table.
        bytes: paged(primes * 4.0 * f64::from(buffers) * levels.ceil().exp2())
            + primes * paged(points),
    }
}

/// The memory that a buffer takes. One of a tenth of a huge page or more gets whole huge pages.
fn paged(bytes: f64) -> f64 {
    const HUGE_PAGE: f64 = (2 << 20) as f64;
    if bytes < HUGE_PAGE / 10.0 {
        bytes
    } else {
        (bytes / HUGE_PAGE).ceil() * HUGE_PAGE
    }
}

/// How many primes are needed to recover a signed sum of `terms` products of up to `bits` bits.
pub(super) fn primes_for(bits: f64, terms: usize) -> usize {
    // The sign takes one bit. One more keeps the top digit well away from half its prime, so that
    // this digit alone tells the sign.
    let mut missing = bits + (terms as f64).log2() + 2.0;
    let enough = PRIMES.iter().position(|prime| {
        missing -= f64::from(prime.value).log2();
        missing < 0.0
    });
    enough.map_or(PRIMES.len(), |index| index + 1)
}

/// The coefficients of a product of `a_len` by `b_len` that wraps round at `cycle`.
pub(super) fn product_len(a_len: usize, b_len: usize, cycle: usize) -> usize {
    if a_len == 0 || b_len == 0 {
        0
    } else {
        a_len.saturating_add(b_len - 1).min(cycle)
    }
}

/// The points that the same product needs, rounded up to whole tiles.
pub(super) fn points(a_len: usize, b_len: usize, cycle: usize, tile_len: usize) -> usize {
    // The transform itself wraps round at a power of two.
    let wraps = cycle.is_power_of_two() && cycle >= tile_len;
    let len = product_len(a_len, b_len, if wraps { cycle } else { usize::MAX });
    len.div_ceil(tile_len).saturating_mul(tile_len)
}
