//! A dashed line as its dashes. A plotter or a cutter follows the path and ignores
//! `stroke-dasharray`.

use crate::geom::Path;

/// One subpath for each dash. Every subpath of `path` starts in the middle of a dash.
pub fn dashes(path: &Path, [on, off]: [f64; 2]) -> Path {
    let period = on + off;
    let mut dashes = Path::default();
    for figure in path.figures() {
        let mut phase = on / 2.0;
        for (from, to) in figure.chords() {
            let length = (to - from).length();
            let starts = (0..)
                .map(|count| f64::from(count) * period - phase)
                .take_while(|&start| start < length);
            for start in starts {
                let end = start + on;
                // A dash may have begun on the chord before.
                let start = start.max(0.0);
                if start < end {
                    let last = if end < length {
                        from.toward(to, end / length)
                    } else {
                        to
                    };
                    dashes.join(from.toward(to, start / length), last);
                }
            }
            phase = (phase + length) % period;
        }
    }
    dashes
}

#[cfg(test)]
#[test]
fn dashes_go_round_a_corner() {
    use crate::geom::Point;
    let corner = Path::polyline([Point::ZERO, Point::new(4.0, 0.0), Point::new(4.0, 4.0)]);
    let lengths: Vec<f64> = dashes(&corner, [2.0, 2.0])
        .figures()
        .iter()
        .map(|dash| dash.chords().map(|(a, b)| (a - b).length()).sum())
        .collect();
    assert_eq!(lengths, [1.0, 2.0, 1.0]);
}
