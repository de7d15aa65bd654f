/// Clusters items so that each item's class is well predicted by the item before it: the predictive
/// exchange algorithm of Uszkoreit and Brants (2008). `pairs` holds counts of (before, item), and
/// items are numbered from the commonest. Returns each item's class.
pub fn exchange_clusters(pairs: &[([u32; 2], u32)], items: usize, classes: usize, rounds: usize) -> Vec<u16> {
    let mut class_of: Vec<u16> = (0..items).map(|item| (item % classes) as u16).collect();
    let mut contexts: Vec<Vec<(usize, u32)>> = vec![Vec::new(); items];
    // How often each class follows each item, and how often it occurs.
    let (mut follows, mut sizes) = (vec![0u32; items * classes], vec![0u32; classes]);
    for &([before, item], count) in pairs {
        contexts[item as usize].push((before as usize * classes, count));
        follows[before as usize * classes + usize::from(class_of[item as usize])] += count;
        sizes[usize::from(class_of[item as usize])] += count;
    }
    let exact = |n: u32| f64::from(n) * f64::from(n.max(1)).ln();
    let small: Vec<f64> = (0..1 << 12).map(exact).collect();
    let n_log_n = |n: u32| small.get(n as usize).copied().unwrap_or_else(|| exact(n));
    let mut gains = vec![0.0; classes];
    for (item, contexts) in
        (0..rounds).flat_map(|_| contexts.iter().enumerate()).filter(|(_, contexts)| !contexts.is_empty())
    {
        let (old, total) =
            (usize::from(class_of[item]), contexts.iter().map(|(_, count)| count).sum::<u32>());
        contexts.iter().for_each(|&(row, count)| follows[row + old] -= count);
        sizes[old] -= total;
        gains.iter_mut().zip(&sizes).for_each(|(gain, &size)| *gain = n_log_n(size) - n_log_n(size + total));
        for &(row, count) in contexts {
            gains
                .iter_mut()
                .zip(&follows[row..])
                .for_each(|(gain, &seen)| *gain += n_log_n(seen + count) - n_log_n(seen));
        }
        let new = (0..classes).max_by(|&a, &b| gains[a].total_cmp(&gains[b])).unwrap_or(old);
        contexts.iter().for_each(|&(row, count)| follows[row + new] += count);
        sizes[new] += total;
        class_of[item] = new as u16;
    }
    class_of
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_with_the_same_neighbours_share_a_class() {
        let pairs = [([0, 2], 9), ([0, 3], 7), ([1, 4], 8), ([1, 5], 6)];
        let classes = exchange_clusters(&pairs, 6, 2, 3);
        assert!(
            classes[2] == classes[3] && classes[4] == classes[5] && classes[2] != classes[4],
            "{classes:?}"
        );
    }
}
