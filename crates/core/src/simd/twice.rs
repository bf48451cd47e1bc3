//! Two vectors as one, so that their instructions alternate.

use super::vector::Simd;

/// A butterfly is one long chain of dependent instructions. Two side by side fill the pipelines
/// better than the processor's own reordering does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twice<S>(pub S);

/// Applies a method of the inner type to the first halves of its arguments, then to the second.
macro_rules! both {
    ($($method:ident($($argument:ident: $kind:ident),*) -> $result:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self::$kind),*) -> Self::$result {
            [self.0.$method($($argument[0]),*), self.0.$method($($argument[1]),*)]
        }
    )*};
}

impl<S: Simd> Simd for Twice<S> {
    const LANES: usize = 2 * S::LANES;
    type Vector = [S::Vector; 2];
    type Wide = [S::Wide; 2];
    type Streaming = Self;

    #[inline(always)]
    fn streaming(self) -> Self {
        self
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.run(kernel)
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        [self.0.splat(value); 2]
    }

    both! {
        add(a: Vector, b: Vector) -> Vector;
        sub(a: Vector, b: Vector) -> Vector;
        min(a: Vector, b: Vector) -> Vector;
        mul_low(a: Vector, b: Vector) -> Vector;
        mul_wide(a: Vector, b: Vector) -> Wide;
        add_wide(a: Wide, b: Wide) -> Wide;
        mul_low_halves(a: Wide, splat: Vector) -> Wide;
        high_halves(a: Wide) -> Vector;
    }

    #[inline(always)]
    fn exchange(self, a: Self::Vector, b: Self::Vector, width: usize) -> [Self::Vector; 2] {
        if width == S::LANES {
            return [[a[0], b[0]], [a[1], b[1]]];
        }
        let (first, second) = (
            self.0.exchange(a[0], b[0], width),
            self.0.exchange(a[1], b[1], width),
        );
        [[first[0], second[0]], [first[1], second[1]]]
    }
}
