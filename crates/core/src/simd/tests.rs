use std::io::Write;

use super::portable::Portable;
use super::*;
use crate::{Backend, Error};

impl Isa {
    /// Every back end that can run here, for tests to sweep.
    pub fn all() -> Vec<Self> {
        let real = Backend::ALL
            .iter()
            .filter_map(|&backend| Self::new(backend).ok());
        real.chain([Self::Portable16(Portable)]).collect()
    }
}

#[test]
fn every_backend_that_cannot_run_is_reported() {
    for &backend in Backend::ALL {
        if let Err(error) = Isa::new(backend) {
            assert_eq!(error, Error::UnavailableBackend(backend));
            // Written past the harness, which would hide it when the test passes.
            writeln!(std::io::stderr(), "NOT TESTED: {error}").unwrap();
        }
    }
}

fn check_operations<S: Simd>(simd: S) {
    let mut rng = fastrand::Rng::with_seed(2);
    let lanes = |vector: S::Vector| bytemuck::cast_slice::<_, u32>(&[vector]).to_vec();
    for _ in 0..200 {
        let mut lane = || [0, 1, u32::MAX, 1 << 31, rng.u32(..), rng.u32(..)][rng.usize(..6)];
        let [x, y] = [(); 2].map(|()| (0..S::LANES).map(|_| lane()).collect::<Vec<_>>());
        let (a, b, c) = (simd.load(&x), simd.load(&y), lane());
        let each = |f: &dyn Fn(u64, u64) -> u64| -> Vec<u32> {
            x.iter()
                .zip(&y)
                .map(|(&x, &y)| f(x.into(), y.into()) as u32)
                .collect()
        };
        assert_eq!(lanes(simd.splat(c)), vec![c; S::LANES]);
        assert_eq!(lanes(simd.add(a, b)), each(&|x, y| x + y));
        assert_eq!(lanes(simd.sub(a, b)), each(&u64::wrapping_sub));
        assert_eq!(lanes(simd.min(a, b)), each(&u64::min));
        assert_eq!(lanes(simd.mul_low(a, b)), each(&|x, y| x * y));
        let wide = simd.add_wide(simd.mul_wide(a, b), simd.mul_wide(a, simd.splat(1)));
        assert_eq!(
            lanes(simd.high_halves(wide)),
            each(&|x, y| (x * y + x) >> 32)
        );
        assert_eq!(
            lanes(simd.high_halves(simd.mul_low_halves(wide, simd.splat(c)))),
            each(&|x, y| ((x * y + x) % (1 << 32) * u64::from(c)) >> 32)
        );
        for width in (0..S::LANES.ilog2()).map(|log| 1 << log) {
            let (mut x, mut y) = (x.clone(), y.clone());
            let group = (2 * width).max(4);
            for (x, y) in x.chunks_mut(group).zip(y.chunks_mut(group)) {
                if width < 4 {
                    let mixed = Vec::from_iter(x.iter().zip(&*y).flat_map(|(&x, &y)| [x, y]));
                    x.copy_from_slice(&mixed[..4]);
                    y.copy_from_slice(&mixed[4..]);
                } else {
                    x[width..].swap_with_slice(&mut y[..width]);
                }
            }
            assert_eq!(simd.exchange(a, b, width).map(lanes), [x, y]);
        }
    }
}

#[test]
fn every_backend_matches_scalar_arithmetic() {
    for isa in Isa::all() {
        with_simd!(isa, |simd| check_operations(simd));
        with_simd!(isa, |simd| check_operations(simd.streaming()));
    }
}
