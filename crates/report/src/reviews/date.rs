//! A day, as exports and spreadsheets write one.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
/// The day that spreadsheets count from.
const SERIAL_EPOCH: Date = Date::constant(1899, 12, 30);

/// `None` also where the day and the month could be swapped.
pub(super) fn parse(text: &str) -> Option<Date> {
    if let Ok(count) = text.parse() {
        return counted(count);
    }
    let pieces = || text.split(|it: char| !it.is_ascii_digit());
    let mut numbers = pieces().filter_map(|it| it.parse::<i16>().ok());
    let (first, second) = (numbers.next()?, numbers.next()?);
    let date = |year: i16, month: i16, day: i16| {
        let year = if year < 100 { year + 2000 } else { year };
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    if first > 31 && text.as_bytes().get(5).is_some_and(u8::is_ascii_digit) {
        return date(first, second, numbers.next()?);
    }
    let lower = text.to_lowercase();
    if let Some((_, month)) = MONTHS.iter().zip(1..).find(|it| lower.contains(it.0)) {
        return date(second, month, first);
    }
    let year = numbers.next()?;
    match (date(year, second, first), date(year, first, second)) {
        // With dots, the day comes first everywhere.
        (day_first, _) if text.contains(&format!("{first}.")) => day_first,
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    }
}

/// The ranges are those in which Android has existed, and do not overlap.
fn counted(count: i64) -> Option<Date> {
    let instant = match count {
        39_000..80_000 => return SERIAL_EPOCH.checked_add(count.days()).ok(),
        20_080_101..21_000_101 => return Date::strptime("%Y%m%d", count.to_string()).ok(),
        1_200_000_000..4_000_000_000 => Timestamp::from_second(count),
        1_200_000_000_000..4_000_000_000_000 => Timestamp::from_millisecond(count),
        _ => return None,
    };
    Some(TimeZone::UTC.to_datetime(instant.ok()?).date())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_is_written_in_many_ways() {
        for text in [
            "2024-03-14T09:26:53Z",
            "2024/3/14 09:26",
            "14.03.2024",
            "3/14/24 9:26 AM",
            "14/03/2024",
            "March 14, 2024",
            "14-Mar-24",
            "20240314",
            "45365",
            "1710408413",
            "1710408413000",
        ] {
            assert_eq!(parse(text), Some(Date::constant(2024, 3, 14)), "{text}");
        }
    }

    #[test]
    fn an_unclear_date_is_not_guessed() {
        for text in ["01/02/2024", "1.71E+12", "yesterday", "2024-13-01", "7"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
