//! The ratios as a bar chart. The scale is logarithmic, so a loss points left as far as an equal
//! win points right.

use super::row::Row;

const SERIES: [(&str, &str); 3] = [
    ("simulate", "#e8590c"),
    ("draw", "#1c7ed6"),
    ("host", "#868e96"),
];
/// In pixels.
const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 200.0;
const PLOT_WIDTH: f64 = 500.0;
const PLOT_TOP: f64 = 84.0;
const BAR: f64 = 13.0;
const ROW: f64 = 3.0 * BAR + 12.0;

fn text([x, y]: [f64; 2], style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x:.1}' y='{y:.1}' {style}>{words}</text>\n")
}

fn rect([x, y]: [f64; 2], [width, height]: [f64; 2], color: &str) -> String {
    format!(
        "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{color}'/>\n"
    )
}

/// The whole SVG file.
pub fn svg(caption: &str, rows: &[Row]) -> String {
    let doublings = rows.iter().flat_map(Row::ratios).flatten().map(f64::log2);
    let least = doublings.clone().fold(0.0, f64::min).floor();
    let most = doublings.fold(1.0, f64::max).ceil();
    let x_of = |doublings: f64| PLOT_LEFT + PLOT_WIDTH * (doublings - least) / (most - least);
    let plot_height = ROW * rows.len() as f64;
    let height = PLOT_TOP + plot_height + 30.0;

    let mut body = rect([0.0, 0.0], [WIDTH, height], "white");
    body += &text(
        [16.0, 26.0],
        "font-size='16' font-weight='bold'",
        "Times as fast as bevy_hanabi",
    );
    body += &text([16.0, 46.0], "fill='#666'", caption);
    for (index, (name, color)) in SERIES.into_iter().enumerate() {
        let x = PLOT_LEFT + 90.0 * index as f64;
        body += &rect([x, 60.0], [10.0, 10.0], color);
        body += &text([x + 15.0, 69.0], "", name);
    }
    for tick in least as i32..=most as i32 {
        let x = x_of(tick.into());
        body += &rect(
            [x - 0.5, PLOT_TOP],
            [1.0, plot_height],
            if tick == 0 { "#222" } else { "#e4e4e4" },
        );
        body += &text(
            [x, height - 14.0],
            "text-anchor='middle' fill='#666'",
            &format!("{}x", 2f64.powi(tick)),
        );
    }
    for (index, row) in rows.iter().enumerate() {
        let top = PLOT_TOP + ROW * index as f64 + 6.0;
        body += &text([16.0, top + 16.0], "font-weight='bold'", &row.name);
        body += &text([16.0, top + 31.0], "fill='#666'", &row.size);
        for (series, ratio) in row.ratios().into_iter().enumerate() {
            let Some(ratio) = ratio else { continue };
            let even = x_of(0.0);
            let end = x_of(ratio.log2());
            let y = top + BAR * series as f64;
            body += &rect(
                [even.min(end), y],
                [(end - even).abs(), BAR - 2.0],
                SERIES[series].1,
            );
            body += &text(
                [even.max(end) + 4.0, y + 10.0],
                "font-size='11'",
                &format!("{ratio:.1}x"),
            );
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='12'>\n{body}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::row::tests::row;

    #[test]
    fn the_chart_shows_wins_and_losses_and_keeps_the_adapters_name_as_text() {
        let svg = svg("A<B> & C", &[row(1000)]);
        assert!(
            svg.contains("A&lt;B> &amp; C") && svg.contains(">4.0x<") && svg.contains(">0.5x<"),
            "{svg}"
        );
    }
}
