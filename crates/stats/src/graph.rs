/// Numbers the connected groups of `items` from 0, in order of their first item.
pub fn components(items: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..items).collect();
    let root = |parents: &mut [usize], mut item: usize| {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    };
    for link in links {
        let [a, b] = link.map(|item| root(&mut parents, item));
        parents[a.max(b)] = a.min(b);
    }
    let (mut numbers, mut count) = (vec![0; items], 0);
    for item in 0..items {
        let first = root(&mut parents, item);
        count += usize::from(first == item);
        numbers[item] = if first == item { count - 1 } else { numbers[first] };
    }
    numbers
}

/// Whether every item can be reached from every other along the arrows.
pub(crate) fn is_strongly_connected(items: usize, mut arrows: Vec<[u32; 2]>) -> bool {
    (0..2).all(|_| {
        arrows.iter_mut().for_each(|arrow| arrow.reverse());
        arrows.sort_unstable();
        let (mut is_reached, mut open) = (vec![false; items], vec![0u32]);
        while let Some(item) = open.pop() {
            if !std::mem::replace(&mut is_reached[item as usize], true) {
                let from_here = arrows[arrows.partition_point(|arrow| arrow[0] < item)..]
                    .iter()
                    .take_while(|arrow| arrow[0] == item);
                open.extend(from_here.map(|arrow| arrow[1]).filter(|&next| !is_reached[next as usize]));
            }
        }
        !is_reached.contains(&false)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_are_numbered_by_their_first_item() {
        assert_eq!(components(6, [[4, 1], [5, 0], [2, 4]].into_iter()), [0, 1, 1, 2, 1, 0]);
    }
}
