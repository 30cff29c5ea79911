//! Figures for people: Markdown tables that also line up in a terminal.

/// The rows under the header, each column as wide as its widest cell.
pub fn markdown<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> String {
    // Cells quote apps and reports, which must not steer the terminal or break the table.
    let plain = |cell: &String| cell.replace(char::is_control, " ").replace('|', "\\|");
    let mut lines = vec![header.map(String::from)];
    lines.extend(rows.iter().map(|row| row.each_ref().map(plain)));
    let widths: [usize; N] = std::array::from_fn(|column| {
        let cells = lines.iter().map(|line| line[column].chars().count());
        cells.fold(3, usize::max)
    });
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let mut text = String::new();
    for line in lines {
        for (cell, width) in line.iter().zip(widths) {
            text += &format!("| {cell:width$} ");
        }
        text += "|\n";
    }
    text
}

/// A figure with so many decimals, or a dash for none.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

/// The value below which `share` of the values lie, interpolated between its neighbours.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let place = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        assert_eq!(median([]), None);
        assert_eq!(median([9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median([9.0, 1.0, 2.0, 3.0]), Some(2.5));
    }

    #[test]
    fn a_cell_cannot_break_the_table() {
        let text = markdown(["Name"], &[["a|b\n\u{1b}c".into()]]);
        assert_eq!(text, "| Name    |\n| ------- |\n| a\\|b  c |\n");
    }
}
