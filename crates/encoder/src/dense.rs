//! Products with a layer's weights, which take nearly all the time.

use rten_gemm::{
    BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, GemmUninitOptions, PackedBMatrix,
    QuantParams,
};
use rten_simd::{Isa, SimdOp};
use rten_tensor::NdTensorView;

use rten_vecmath::ExtendInit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    /// Weights and their inputs are rounded to bytes, and all else stays in single precision.
    Bytes,
}

/// Without VNNI, x86 adds two products of bytes in 16 bits, which wider weights would overflow. Every
/// machine keeps to this, so that all round alike.
const LARGEST_WEIGHT: f32 = 63.0;
const ZERO_INPUT: u8 = 128;
/// How many times [`spread`] halves a row.
const HALVINGS: u32 = 5;

pub(crate) struct Dense {
    inputs: usize,
    bias: Vec<f32>,
    weights: Packed,
}

enum Packed {
    Single(PackedBMatrix<f32>),
    /// With the size of a step for each output.
    Bytes(PackedBMatrix<i8>, Vec<f32>),
}

pub(crate) const SHAPES_FIT: &str = "the shapes were checked when the model was opened";

/// Compiles `work` for each set of vector instructions, and runs it with the best that the machine has.
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);
    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }
    Work(work).dispatch()
}

/// A Hadamard transform. A few of an encoder's dimensions are thirty times as large as the rest, and would take
/// all the range of a byte. This shares each out among 32, and multiplies every dot product of two rows by 32.
#[inline(always)]
fn spread(row: &mut [f32]) {
    let length = row.len();
    for halvings in 1..=HALVINGS {
        let half = length >> halvings;
        for pair in row.chunks_exact_mut(2 * half) {
            let (first, second) = pair.split_at_mut(half);
            for (a, b) in first.iter_mut().zip(second) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}

/// Writes the spread row as bytes around [`ZERO_INPUT`], and returns the size of a step.
fn round(row: &mut [f32], largest: f32, bytes: &mut [u8]) -> f32 {
    /// Adding it leaves the nearest whole number in the lowest bits, which vector instructions do well.
    const ROUNDER: f32 = (3 << 22) as f32 + ZERO_INPUT as f32;
    vectorised(
        #[inline(always)]
        || {
            spread(row);
            let size = row.iter().fold(0, |most, value| value.abs().to_bits().max(most));
            let factor = largest / f32::from_bits(size).max(1e-20);
            for (byte, value) in bytes.iter_mut().zip(&*row) {
                *byte = (value * factor + ROUNDER).to_bits() as u8;
            }
            factor.recip()
        },
    )
}

impl Dense {
    pub const WIDTHS_DIVIDE_BY: usize = 1 << HALVINGS;

    /// `weights` has a row for each output.
    pub fn new(mut weights: Vec<f32>, bias: Vec<f32>, precision: Precision) -> Dense {
        let (inputs, shape) = (weights.len() / bias.len(), [bias.len(), weights.len() / bias.len()]);
        let weights = match precision {
            Precision::Single => Packed::Single(
                GemmExecutor::<f32>::new()
                    .prepack_b(NdTensorView::from_data(shape, &weights[..]).transposed()),
            ),
            Precision::Bytes => {
                let mut bytes = vec![0; weights.len()];
                let steps = weights
                    .chunks_exact_mut(inputs)
                    .zip(bytes.chunks_exact_mut(inputs))
                    .map(|(row, bytes)| round(row, LARGEST_WEIGHT, bytes) / Self::WIDTHS_DIVIDE_BY as f32)
                    .collect();
                let signed: Vec<i8> =
                    bytes.into_iter().map(|byte| byte.wrapping_sub(ZERO_INPUT) as i8).collect();
                let matrix = NdTensorView::from_data(shape, &signed[..]);
                Packed::Bytes(GemmExecutor::<u8, i8, i32>::new().prepack_b(matrix.transposed()), steps)
            }
        };
        Dense { inputs, bias, weights }
    }

    /// `x` has a row for each piece. No row's result depends on another's.
    pub fn apply(&self, x: &[f32]) -> Vec<f32> {
        let (rows, outputs) = (x.len() / self.inputs, self.bias.len());
        match &self.weights {
            Packed::Single(weights) => {
                let mut out = vec![0.0; rows * outputs];
                let x = GemmInputA::Unpacked(NdTensorView::from_data([rows, self.inputs], x));
                let options =
                    GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
                GemmExecutor::<f32>::new()
                    .gemm(&mut out, x, GemmInputB::Packed(weights), options)
                    .expect(SHAPES_FIT);
                out
            }
            Packed::Bytes(weights, output_steps) => {
                let (mut bytes, mut row) = (vec![0; x.len()], vec![0.0; self.inputs]);
                let rounded = |(values, bytes): (&[f32], &mut [u8])| {
                    row.copy_from_slice(values);
                    round(&mut row, 127.0, bytes)
                };
                let row_steps: Vec<f32> = x
                    .chunks_exact(self.inputs)
                    .zip(bytes.chunks_exact_mut(self.inputs))
                    .map(rounded)
                    .collect();
                let (zeros, mut sums) = (vec![ZERO_INPUT; rows], Vec::with_capacity(rows * outputs));
                let x = GemmInputA::Unpacked(NdTensorView::from_data([rows, self.inputs], &bytes[..]));
                sums.extend_init(|spare| {
                    let options = GemmUninitOptions {
                        a_quant: Some(QuantParams { zero_point: &zeros }),
                        ..Default::default()
                    };
                    GemmExecutor::<u8, i8, i32>::new()
                        .gemm_uninit(&mut spare[..rows * outputs], x, GemmInputB::Packed(weights), options)
                        .expect(SHAPES_FIT)
                });
                vectorised(
                    #[inline(always)]
                    || {
                        for (sums, row_step) in sums.chunks_exact_mut(outputs).zip(row_steps) {
                            for (sum, (step, bias)) in
                                sums.iter_mut().zip(output_steps.iter().zip(&self.bias))
                            {
                                *sum = bytemuck::cast(*sum as f32 * row_step * step + bias);
                            }
                        }
                    },
                );
                bytemuck::cast_vec(sums)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_come_close_to_single_precision_though_one_input_dwarfs_the_rest() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut values = |count: usize| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<f32>>();
        let (weights, bias, mut x) = (values(40 * 768), values(40), values(3 * 768));
        x[77] = 10.0;
        let [single, bytes] = [Precision::Single, Precision::Bytes]
            .map(|precision| Dense::new(weights.clone(), bias.clone(), precision).apply(&x));
        let by_hand = bias[1] + x.iter().zip(&weights[768..2 * 768]).map(|(x, w)| x * w).sum::<f32>();
        assert!((single[1] - by_hand).abs() < 1e-4);
        let errors: f32 = single.iter().zip(&bytes).map(|(a, b)| (a - b).powi(2)).sum();
        assert!(errors < 0.03f32.powi(2) * single.iter().map(|value| value * value).sum::<f32>());
    }
}
