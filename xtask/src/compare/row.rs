//! One scenario's times on both engines, and the table of them.

use serde::Deserialize;

/// Engines whose lit pixels differ by more than this factor did not do the same work.
const SAME_PICTURE: f64 = 1.25;

/// What both engines print.
#[derive(Clone, Copy, Deserialize)]
pub struct Times {
    pub simulate_ms: f64,
    pub draw_ms: f64,
    pub host_ms: f64,
    pub lit_pixels: u64,
    /// From loading a further emitter to its first finished frame.
    pub cold_ms: Option<f64>,
}

impl Times {
    pub fn best(self, other: Self) -> Self {
        Self {
            simulate_ms: self.simulate_ms.min(other.simulate_ms),
            draw_ms: self.draw_ms.min(other.draw_ms),
            host_ms: self.host_ms.min(other.host_ms),
            cold_ms: self.cold_ms.zip(other.cold_ms).map(|(a, b)| a.min(b)),
            ..self
        }
    }
}

/// One scenario on both engines.
pub struct Row {
    pub name: String,
    pub size: String,
    pub ours: Times,
    pub peer: Times,
}

impl Row {
    /// Hanabi's time over ours: to simulate, to draw, and on the host. `None` where that would say
    /// nothing.
    pub fn ratios(&self) -> [Option<f64>; 3] {
        let lit = self.peer.lit_pixels as f64 / self.ours.lit_pixels as f64;
        let is_same_work = (1.0 / SAME_PICTURE..=SAME_PICTURE).contains(&lit);
        self.pairs()
            .map(|[ours, peer]| (is_same_work && peer > 0.0).then_some(peer / ours))
    }

    fn pairs(&self) -> [[f64; 2]; 3] {
        let Self { ours, peer, .. } = self;
        [
            [ours.simulate_ms, peer.simulate_ms],
            [ours.draw_ms, peer.draw_ms],
            [ours.host_ms, peer.host_ms],
        ]
    }
}

pub fn table(rows: &[Row]) -> String {
    let mut text = String::from(
        "| Scenario | Size | Simulate | Hanabi | Ratio | Draw | Hanabi | Ratio \
         | Host | Hanabi | Ratio | Lit pixels | Hanabi |\n|---|---|",
    );
    text += &"--:|".repeat(11);
    for row in rows {
        text += &format!("\n| `{}` | {} |", row.name, row.size);
        for ([ours, peer], ratio) in row.pairs().into_iter().zip(row.ratios()) {
            let ratio = ratio.map_or("-".into(), |ratio| format!("{ratio:.1}x"));
            let peer = if peer > 0.0 {
                format!("{peer:.3}")
            } else {
                "-".into()
            };
            text += &format!(" {ours:.3} | {peer} | {ratio} |");
        }
        text += &format!(" {} | {} |", row.ours.lit_pixels, row.peer.lit_pixels);
    }
    for row in rows {
        if let Some((ours, peer)) = row.ours.cold_ms.zip(row.peer.cold_ms) {
            text += &format!(
                "\n\n`{}`: a further emitter's first frame comes after {ours:.0} ms, \
                 and Hanabi's after {peer:.0}: {:.2}x",
                row.name,
                peer / ours
            );
        }
    }
    text
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn row(peer_lit: u64) -> Row {
        Row {
            name: "crowd".into(),
            size: "5 x 200".into(),
            ours: Times {
                simulate_ms: 0.5,
                draw_ms: 8.0,
                host_ms: 0.25,
                lit_pixels: 1000,
                cold_ms: None,
            },
            peer: Times {
                simulate_ms: 2.0,
                draw_ms: 4.0,
                host_ms: 0.0,
                lit_pixels: peer_lit,
                cold_ms: None,
            },
        }
    }

    #[test]
    fn a_ratio_is_the_peers_time_over_ours() {
        let line = "| `crowd` | 5 x 200 | 0.500 | 2.000 | 4.0x | 8.000 | 4.000 | 0.5x \
                    | 0.250 | - | - | 1000 | 990 |";
        assert_eq!(table(&[row(990)]).lines().last(), Some(line));
    }

    #[test]
    fn cold_starts_follow_the_table() {
        let mut cold = row(990);
        (cold.ours.cold_ms, cold.peer.cold_ms) = (Some(400.0), Some(100.0));
        assert!(table(&[cold]).ends_with("400 ms, and Hanabi's after 100: 0.25x"));
    }

    #[test]
    fn engines_that_drew_different_pictures_get_no_ratio() {
        assert_eq!(row(0).ratios(), [None; 3]);
        assert_eq!(row(2000).ratios(), [None; 3]);
    }
}
