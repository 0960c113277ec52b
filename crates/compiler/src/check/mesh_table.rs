//! Lays a mesh out for `lib/mesh_table.wgsl`, which picks a triangle by its area in constant time.

use emberwake_effect::Mesh;
use glam::DVec3;

/// `None` if the mesh has no area.
pub(crate) fn append(table: &mut Vec<[u32; 4]>, mesh: &Mesh) -> Option<()> {
    let area = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|index| DVec3::from(mesh.positions[index].map(f64::from)));
        (b - a).cross(c - a).length()
    };
    let odds = aliases(mesh.triangles().map(area).collect())?;
    let first_vertex = table.len() + 2 * odds.len();
    for (corners, (chance, other)) in mesh.triangles().zip(odds) {
        let [a, b, c] = corners.map(|index| (first_vertex + 2 * index) as u32);
        table.extend([
            [a, b, c, 0],
            [(chance as f32).to_bits(), other as u32, 0, 0],
        ]);
    }
    for (position, normal) in mesh.positions.iter().zip(&mesh.normals) {
        for [x, y, z] in [position, normal] {
            table.push([x.to_bits(), y.to_bits(), z.to_bits(), 0]);
        }
    }
    Some(())
}

/// Walker's alias method. For each weight: the chance that an even draw of it stands, and the one
/// to take if not.
fn aliases(weights: Vec<f64>) -> Option<Vec<(f64, usize)>> {
    let mean = weights.iter().sum::<f64>() / weights.len() as f64;
    if mean.is_nan() || mean <= 0.0 {
        return None;
    }
    let mut odds: Vec<(f64, usize)> = weights
        .iter()
        .map(|weight| weight / mean)
        .zip(0..)
        .collect();
    let (mut light, mut heavy): (Vec<usize>, Vec<usize>) =
        (0..odds.len()).partition(|&index| odds[index].0 < 1.0);
    while let (Some(small), Some(&large)) = (light.pop(), heavy.last()) {
        odds[small].1 = large;
        odds[large].0 -= 1.0 - odds[small].0;
        if odds[large].0 < 1.0 {
            heavy.pop();
            light.push(large);
        }
    }
    Some(odds)
}
