use std::{fmt, ops, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const DECIMALS: i64 = 6;
const MILLION: i128 = 1_000_000;

/// An exact decimal with six places, written as a string.
///
/// Sums stop at the end of the range instead of wrapping. Reaching it takes 10¹¹ events of the greatest size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = String, example = "12.99"))]
pub struct Amount(i128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a decimal number, such as 12.99")]
pub struct InvalidAmount;

impl Amount {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(number: i64) -> Self {
        Self(number as i128 * MILLION)
    }

    pub const fn from_millionths(millionths: i128) -> Self {
        Self(millionths)
    }

    pub fn is_whole(self) -> bool {
        self.0 % MILLION == 0
    }

    /// Without the fraction.
    pub fn to_count(self) -> i64 {
        (self.0 / MILLION).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / MILLION as f64
    }

    /// Past six places, the product is cut off.
    pub fn times(self, factor: Self) -> Self {
        let of_whole_part = (self.0 / MILLION).saturating_mul(factor.0);
        Self(of_whole_part.saturating_add((self.0 % MILLION).saturating_mul(factor.0) / MILLION))
    }
}

impl ops::Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl ops::Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, ops::Add::add)
    }
}

/// Reads what JSON and Postgres write, exponents included. Halves round away from zero.
impl FromStr for Amount {
    type Err = InvalidAmount;

    fn from_str(text: &str) -> Result<Self, InvalidAmount> {
        let (is_negative, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
        let (number, exponent) = match text.split_once(['e', 'E']) {
            Some((number, exponent)) => (number, exponent.parse::<i16>().map_err(|_| InvalidAmount)?),
            None => (text, 0),
        };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let mut digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|digit| digit.is_ascii_digit()) {
            return Err(InvalidAmount);
        }
        let Ok(kept) = usize::try_from(whole.len() as i64 + i64::from(exponent) + DECIMALS) else {
            return Ok(Self::ZERO);
        };
        let (mut millionths, mut taken) = (0_i128, 0);
        for digit in digits.by_ref().take(kept) {
            millionths = millionths.saturating_mul(10).saturating_add((digit - b'0').into());
            taken += 1;
        }
        millionths = millionths.saturating_mul(10_i128.saturating_pow((kept - taken) as u32));
        millionths = millionths.saturating_add(digits.next().is_some_and(|digit| digit >= b'5').into());
        Ok(Self(if is_negative { -millionths } else { millionths }))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (whole, mut fraction) = ((self.0 / MILLION).unsigned_abs(), (self.0 % MILLION).unsigned_abs() as u32);
        if fraction == 0 {
            return write!(f, "{sign}{whole}");
        }
        let mut places = DECIMALS as usize;
        while fraction % 10 == 0 {
            (fraction, places) = (fraction / 10, places - 1);
        }
        write!(f, "{sign}{whole}.{fraction:0places$}")
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AmountVisitor)
    }
}

struct AmountVisitor;

impl de::Visitor<'_> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a decimal string or number")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Amount, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Amount, E> {
        Ok(Amount(i128::from(number) * MILLION))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        Ok(Amount::whole(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Amount, E> {
        self.visit_str(&number.to_string())
    }
}
