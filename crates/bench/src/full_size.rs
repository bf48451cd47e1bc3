//! The baseline as an independent check of the engines at full size.

use castout_core::{Backend, Convolver, Options};

use crate::baseline::{Baseline, P};
use crate::inputs::{self, K, N};

#[test]
fn powers_equal_the_other_library_s() {
    for (m, exponent) in [
        (99_999, K),
        (65_537, 1_000_000_000),
        (65_536, K),
        (60_928, 77),
        (999, u64::MAX),
        (31, 2),
    ] {
        let base = inputs::histogram(&inputs::values(1, N), m);
        let mut peer = Baseline::new(2 * m - 1);
        let wanted = peer.power(&inputs::narrow(&base), exponent);
        for &backend in Backend::ALL.iter().filter(|backend| backend.is_available()) {
            let mut convolver = Convolver::new(P.into())
                .unwrap()
                .with_options(Options::new().with_backend(backend));
            let power = convolver.cyclic_power(&base, exponent, m).unwrap();
            assert!(inputs::narrow(&power) == wanted, "m = {m} on {backend}");
        }
    }
}

#[test]
fn a_long_product_equals_the_other_library_s() {
    let [a, b] =
        [(1, 700_001), (2, 600_000)].map(|(seed, len)| inputs::random(seed, len, P.into()));
    let product = Convolver::new(P.into()).unwrap().linear(&a, &b).unwrap();
    assert!(
        inputs::narrow(&product)
            == Baseline::new(product.len()).product(&inputs::narrow(&a), &inputs::narrow(&b))
    );
}
