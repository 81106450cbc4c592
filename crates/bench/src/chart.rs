//! The ratios that have a target, as bars on a logarithmic scale.

use crate::report::{Ratio, Short};

const WIDTH: f64 = 900.0;
const LABELS_WIDTH: f64 = 400.0;
const ROW_HEIGHT: f64 = 40.0;
const TOP: f64 = 56.0;
const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#1c2024}.muted{fill:#60646c;font-size:12px}\
                     .met{fill:#3e63dd}.missed{fill:#b9bbc6}.grid{stroke:#e0e1e6}.target{stroke:#1c2024;stroke-width:2}";

pub fn draw(ratios: &[Ratio]) -> String {
    let rows: Vec<_> = ratios.iter().filter_map(|ratio| Some((ratio, ratio.target?))).collect();
    let decades = rows.iter().map(|(ratio, target)| ratio.median.max(*target).log10().ceil()).fold(1.0, f64::max);
    // The scale starts at a half, so that a bar for a tie still shows.
    let x = |times: f64| {
        let share = (times * 2.0).max(1.0).log10() / (decades + 2f64.log10());
        (LABELS_WIDTH + share * (WIDTH - LABELS_WIDTH - 70.0)).round()
    };
    let height = TOP + rows.len() as f64 * ROW_HEIGHT;
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}"><style>{STYLE}</style>"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        r#"<text x="12" y="22">How many times better Fanfare is. The black mark is the target.</text>"#.to_owned(),
    ];
    for times in (0..=decades as u32).map(|decade| 10u32.pow(decade)) {
        let x = x(times.into());
        parts.push(format!(r#"<line class="grid" x1="{x}" x2="{x}" y1="48" y2="{height}"/>"#));
        parts.push(format!(r#"<text class="muted" x="{x}" y="42" text-anchor="middle">{times}×</text>"#));
    }
    for (number, (ratio, target)) in rows.into_iter().enumerate() {
        let (end, mark) = (x(ratio.median), x(target));
        parts.push(format!(
            r#"<g transform="translate(0 {top})"><text x="12" y="13">{row}</text><text class="muted" x="12" y="28">against {reference}</text><rect class="{state}" x="{LABELS_WIDTH}" y="6" width="{width}" height="18"/><line class="target" x1="{mark}" x2="{mark}" y1="2" y2="28"/><text x="{label}" y="20">{times}×</text></g>"#,
            top = TOP + number as f64 * ROW_HEIGHT,
            row = ratio.row,
            reference = ratio.reference,
            state = if ratio.median >= target { "met" } else { "missed" },
            width = end - LABELS_WIDTH,
            label = end.max(mark) + 8.0,
            times = Short(ratio.median),
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
