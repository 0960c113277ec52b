//! The meshes that need no file. They have few triangles, because one is drawn for each particle.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::triangles::Mesh;

/// The sides of a shape that is turned about the Y axis.
const SIDES: u32 = 16;

/// A point of an outline, as radius and height, and the outward normal there.
type Outline = (Vec2, Vec2);

impl Mesh {
    /// The names of the shapes that need no file. Each lies within the unit box around the origin.
    pub const BUILT_IN: &[&str] = &[
        "cube", "sphere", "cylinder", "cone", "torus", "shard", "plane",
    ];

    pub(super) fn built_in(name: &str) -> Option<Self> {
        let mut mesh = Self::default();
        let [top, bottom, top_rim, bottom_rim] =
            [[0.0, 0.5], [0.0, -0.5], [0.5, 0.5], [0.5, -0.5]].map(Vec2::from);
        match name {
            "cube" => {
                for normal in [
                    Vec3::X,
                    Vec3::NEG_X,
                    Vec3::Y,
                    Vec3::NEG_Y,
                    Vec3::Z,
                    Vec3::NEG_Z,
                ] {
                    mesh.add_square(0.5 * normal, normal);
                }
            }
            "plane" => mesh.add_square(Vec3::ZERO, Vec3::Y),
            "sphere" => mesh.add_turned(&arc(Vec2::ZERO, 0.5, PI)),
            "torus" => mesh.add_turned(&arc(Vec2::new(0.375, 0.0), 0.125, TAU)),
            "cylinder" => mesh.add_turned_edges(&[top, top_rim, bottom_rim, bottom]),
            "cone" => mesh.add_turned_edges(&[top, bottom_rim, bottom]),
            "shard" => mesh.add_shard(),
            _ => return None,
        }
        Some(mesh)
    }

    fn add_square(&mut self, center: Vec3, normal: Vec3) {
        let up = if normal.y == 0.0 {
            Vec3::Y
        } else {
            Vec3::NEG_Z * normal.y
        };
        let corner = |[u, v]: [f32; 2]| {
            (
                center + up.cross(normal) * (u - 0.5) + up * (0.5 - v),
                [u, v],
            )
        };
        self.add_face(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(corner));
    }

    /// Turns each straight piece of an outline by itself, so that the edges between them stay
    /// sharp.
    fn add_turned_edges(&mut self, corners: &[Vec2]) {
        for ends in corners.windows(2) {
            let normal = (ends[1] - ends[0]).perp().normalize();
            self.add_turned(&[(ends[0], normal), (ends[1], normal)]);
        }
    }

    /// Turns an outline, which runs clockwise, about the Y axis.
    fn add_turned(&mut self, outline: &[Outline]) {
        let first = self.positions.len() as u32;
        for (row, &(point, normal)) in outline.iter().enumerate() {
            for side in 0..=SIDES {
                let (sin, cos) = (TAU * (side % SIDES) as f32 / SIDES as f32).sin_cos();
                let turned = |flat: Vec2| Vec3::new(flat.x * sin, flat.y, flat.x * cos);
                let uv = [
                    side as f32 / SIDES as f32,
                    row as f32 / (outline.len() - 1) as f32,
                ];
                self.add_vertex(turned(point), turned(normal), uv);
            }
        }
        for (row, ends) in (0..).zip(outline.windows(2)) {
            for above in (0..SIDES).map(|side| first + row * (SIDES + 1) + side) {
                let below = above + SIDES + 1;
                // A point on the axis leaves one triangle of the two with no area.
                if ends[0].0.x > 1e-6 {
                    self.indices.extend([above, below + 1, above + 1]);
                }
                if ends[1].0.x > 1e-6 {
                    self.indices.extend([above, below, below + 1]);
                }
            }
        }
    }

    /// A splinter of rock: two uneven points on an uneven waist.
    fn add_shard(&mut self) {
        const WAIST: [[f32; 3]; 5] = [
            [0.02, -0.08, 0.27],
            [0.34, 0.1, 0.1],
            [0.21, -0.16, -0.22],
            [-0.17, 0.13, -0.25],
            [-0.36, -0.12, 0.06],
        ];
        let top = Vec3::new(0.08, 0.5, -0.02);
        let bottom = Vec3::new(-0.06, -0.5, 0.03);
        for index in 0..WAIST.len() {
            let left = Vec3::from(WAIST[index]);
            let right = Vec3::from(WAIST[(index + 1) % WAIST.len()]);
            for face in [[top, left, right], [bottom, right, left]] {
                self.add_face(&face.map(|corner| (corner, [0.5 + corner.x, 0.5 - corner.y])));
            }
        }
    }
}

/// Part of a circle, clockwise from its top.
fn arc(center: Vec2, radius: f32, radians: f32) -> Vec<Outline> {
    const PIECES: u32 = 8;
    let point = |piece: u32| -> Outline {
        let normal: Vec2 = (radians * piece as f32 / PIECES as f32).sin_cos().into();
        (center + radius * normal, normal)
    };
    (0..=PIECES).map(point).collect()
}
