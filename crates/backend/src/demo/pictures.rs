//! Pictures for the demo's products, drawn here so that the demo loads nothing from other sites.

/// A line drawing of each kind of product in a square of 24, in the order of the kinds.
const DRAWINGS: [&str; 15] = [
    "M10 8a3.5 3.5 0 1 0-3 3.5V19h3zM14 8a3.5 3.5 0 1 1 3 3.5V19h-3z",
    "M2 7h20v11H2zM6 10.5h.1m3.9 0h.1m3.9 0h.1m3.9 0h.1M7 14.5h10",
    "M6 3h12v18H6zM12 7h.1M12 11.5a3 3 0 1 0 .01 0",
    "M12 3a9 9 0 1 0 .01 0M13 7l-3.5 5h5L11 17",
    "M4 6h12v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3zM16 8.5h2a3 3 0 0 1 0 6h-2",
    "M9 3h6l4 9H5zM12 12v9M8 21h8",
    "M4 4h16v13H4zM4 8.5h16M4 12.5h16M6 17v3m4-3v3m4-3v3m4-3v3",
    "M7 12h10v9H7zM12 12V9c-3-1-2-4 0-6 2 2 3 5 0 6",
    "M8 7 4 9 2 18h3l2-5v8h10v-8l2 5h3l-2-9-4-2M8 7c0-5 8-5 8 0l-4 3zM12 10v11",
    "M5 9h14l1 12H4zM9 12V6a3 3 0 0 1 6 0v6",
    "M4 16h16v4H4zM5 16c0-12 14-12 14 0M12 3a2 2 0 1 0 .01 0M9 16v4m6-4v4",
    "M2 18V7l4 2 4-2c1 4 4 5 8 6 3 1 4 2 4 5zM2 15h19M11 11l1.5-1",
    "M12 6a7.5 7.5 0 1 0 .01 0M5.5 9.5a3 3 0 1 1 4-3M18.5 9.5a3 3 0 1 0-4-3M9 12h.1m5.9 0h.1M10.5 16h3L12 17.5z",
    "M12 7C9 5 6 5 3 5v13c3 0 6 0 9 2 3-2 6-2 9-2V5c-3 0-6 0-9 2v13",
    "m12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
];
/// One for each product line.
const HUES: [u16; 8] = [255, 16, 190, 40, 325, 220, 140, 285];

/// A `data:` URL.
pub(super) fn picture(line: usize, kind: usize) -> String {
    let (hue, drawing) = (HUES[line % HUES.len()], DRAWINGS[kind % DRAWINGS.len()]);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-7 -7 38 38'>\
         <path d='M-7-7h38v38H-7z' fill='hsl({hue} 80% 92%)'/>\
         <path d='{drawing}' fill='white' stroke='hsl({hue} 55% 38%)' stroke-width='1.6' stroke-linecap='round' \
         stroke-linejoin='round'/></svg>"
    );
    format!("data:image/svg+xml,{}", svg.replace('%', "%25"))
}
