//! Fast formatting of numbers, as short as their precision allows.

/// Appends `value` rounded to `decimals` places, without trailing zeros.
#[inline]
pub fn push(out: &mut Vec<u8>, value: f64, decimals: u32) {
    // `f64::round` is a call into the C library on older processors.
    let scaled = (value * f64::from(10_u32.pow(decimals)) + 0.5_f64.copysign(value)) as i64;
    if scaled == 0 {
        return out.push(b'0');
    }
    let mut digits = scaled.unsigned_abs();
    let mut places = decimals;
    while places > 0 && digits.is_multiple_of(10) {
        (digits, places) = (digits / 10, places - 1);
    }
    let mut buffer = [0; 24];
    let mut at = buffer.len();
    for place in 0.. {
        if place == places && places > 0 {
            at -= 1;
            buffer[at] = b'.';
        }
        at -= 1;
        buffer[at] = b'0' + (digits % 10) as u8;
        digits /= 10;
        if digits == 0 && place >= places {
            break;
        }
    }
    if scaled < 0 {
        out.push(b'-');
    }
    out.extend_from_slice(&buffer[at..]);
}

pub fn text(value: f64, decimals: u32) -> String {
    let mut out = Vec::new();
    push(&mut out, value, decimals);
    out.into_iter().map(char::from).collect()
}

#[cfg(test)]
#[test]
fn numbers_are_short() {
    let written =
        [0.0, -0.0004, 1.5, -0.05, 100.0, 12.3456, 0.9996, -250.01].map(|value| text(value, 3));
    assert_eq!(
        written,
        ["0", "0", "1.5", "-0.05", "100", "12.346", "1", "-250.01"]
    );
}
