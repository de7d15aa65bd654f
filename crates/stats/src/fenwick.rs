/// Sums over the lowest levels, with changes, both in logarithmic time.
pub(crate) struct Fenwick(Vec<f64>);

impl Fenwick {
    pub fn new(levels: usize) -> Fenwick {
        Fenwick(vec![0.0; levels + 1])
    }

    #[inline]
    pub fn add(&mut self, level: usize, value: f64) {
        let mut at = level + 1;
        while let Some(sum) = self.0.get_mut(at) {
            *sum += value;
            at += at & at.wrapping_neg();
        }
    }

    #[inline]
    pub fn below(&self, level: usize) -> f64 {
        let (mut at, mut sum) = (level, 0.0);
        while at > 0 {
            sum += self.0[at];
            at &= at - 1;
        }
        sum
    }
}
