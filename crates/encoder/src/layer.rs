//! One layer of an encoder.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;

use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use crate::dense::{Dense, SHAPES_FIT};

pub(crate) struct Norm {
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
    pub epsilon: f32,
}

impl Norm {
    pub fn apply(&self, states: &mut [f32]) {
        let width = self.weights.len();
        for row in states.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (SumSquareSub::new(row, mean).dispatch() / width as f32 + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.weights),
                element_bias: Some(&self.biases),
                bias: 0.0,
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

pub(crate) fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

pub(crate) fn gelu(mut values: Vec<f32>) -> Vec<f32> {
    Gelu {}.map_mut(&mut values);
    values
}

pub(crate) struct Layer {
    pub heads: usize,
    /// Queries, keys and values side by side.
    pub attending: Dense,
    pub attended: (Dense, Norm),
    pub widening: Dense,
    pub narrowing: (Dense, Norm),
}

impl Layer {
    /// `states` holds several texts one after another, with no padding, and `lengths` their numbers of pieces.
    pub fn apply(&self, states: &mut [f32], lengths: &[usize]) {
        let settle = |(dense, norm): &(Dense, Norm), inputs: &[f32], states: &mut [f32]| {
            add(states, &dense.apply(inputs));
            norm.apply(states);
        };
        settle(&self.attended, &self.attention(&self.attending.apply(states), lengths), states);
        settle(&self.narrowing, &gelu(self.widening.apply(states)), states);
    }

    fn attention(&self, projected: &[f32], lengths: &[usize]) -> Vec<f32> {
        let width = self.attended.1.weights.len();
        let (head_width, gemm) = (width / self.heads, GemmExecutor::<f32>::new());
        let (mut out, mut start) = (vec![0.0; projected.len() / 3], 0);
        for &length in lengths {
            let text = &projected[3 * width * start..][..3 * width * length];
            let text = NdTensorView::from_data([length, 3, self.heads, head_width], text);
            let (mut weights, mut mixed) = (vec![0.0; length * length], vec![0.0; length * head_width]);
            for head in 0..self.heads {
                let [queries, keys, values] = [0usize, 1, 2].map(|part| text.slice((.., part, head, ..)));
                let scaled =
                    GemmOptions { alpha: (head_width as f32).sqrt().recip(), ..GemmOptions::default() };
                gemm.gemm(
                    &mut weights,
                    GemmInputA::Unpacked(queries),
                    GemmInputB::Unpacked(keys.transposed()),
                    scaled,
                )
                .expect(SHAPES_FIT);
                weights.chunks_exact_mut(length).for_each(|row| _ = Softmax::new_mut(row).dispatch());
                let weights = GemmInputA::Unpacked(NdTensorView::from_data([length, length], &weights[..]));
                gemm.gemm(&mut mixed, weights, GemmInputB::Unpacked(values), GemmOptions::default())
                    .expect(SHAPES_FIT);
                for (row, mixed) in out[start * width..].chunks_exact_mut(width).zip(mixed.chunks(head_width))
                {
                    row[head * head_width..][..head_width].copy_from_slice(mixed);
                }
            }
            start += length;
        }
        out
    }
}
