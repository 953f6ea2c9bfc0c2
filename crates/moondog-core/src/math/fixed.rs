use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A number from −32,768 to 32,768 in steps of 1/65,536.
///
/// Arithmetic saturates and never panics. Integers and floats convert with `into`, and may stand on the right of any
/// operator. A float is taken apart bit by bit, so a chip with no FPU links no float routines; NaN becomes 0.
///
/// ```
/// # use moondog_core::Fixed;
/// assert_eq!(Fixed::from(1.5) * 3 + 0.25, Fixed::from(4.75));
/// assert_eq!(Fixed::ONE / 0, Fixed::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 0.5.
    pub const HALF: Self = Self(1 << 15);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The least value.
    pub const MIN: Self = Self(i32::MIN);
    /// The greatest value.
    pub const MAX: Self = Self(i32::MAX);

    /// The number `bits / 65,536`.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number `bits / 65,536`, saturated.
    #[inline]
    pub const fn from_wide_bits(bits: i64) -> Self {
        let narrow = bits as i32;
        Self(if narrow as i64 == bits { narrow } else { (bits >> 63) as i32 ^ i32::MAX })
    }

    /// This number times 65,536.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number, in a constant.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        match whole {
            ..-32768 => Self::MIN,
            32768.. => Self::MAX,
            _ => Self(whole << 16),
        }
    }

    /// The nearest value to a float, in a constant.
    #[inline(always)]
    pub const fn from_f32(value: f32) -> Self {
        let bits = value.to_bits();
        let negative = bits >> 31 == 1;
        let mantissa = (bits & 0x7f_ffff | 0x80_0000) as i32;
        // The value is mantissa · 2^(exponent − 150), and we want it times 2^16.
        let magnitude = match (bits >> 23 & 0xff) as i32 - 134 {
            121 if bits & 0x7f_ffff != 0 => 0,
            8.. => return if negative { Self::MIN } else { Self::MAX },
            shift @ 0.. => mantissa << shift,
            shift @ -24.. => ((mantissa >> (-shift - 1)) + 1) >> 1,
            _ => 0,
        };
        Self(if negative { -magnitude } else { magnitude })
    }

    /// The nearest float.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / 65536.0
    }

    /// `part / whole`, for integers too large to be `Fixed` themselves.
    #[inline(never)]
    pub const fn ratio(part: i64, whole: i64) -> Self {
        let spare = part.unsigned_abs().leading_zeros();
        let excess = 18_u32.saturating_sub(spare);
        match (part >> excess << 16).checked_div(whole >> excess) {
            Some(bits) => Self::from_wide_bits(bits),
            None => Self::from_wide_bits(part.signum() << 32),
        }
    }

    /// The greatest whole number not above this.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The least whole number not below this.
    #[inline]
    pub const fn ceil(self) -> i32 {
        (self.0 >> 16) + (self.0 & 0xffff != 0) as i32
    }

    /// The nearest whole number; halves go up.
    #[inline]
    pub const fn round(self) -> i32 {
        ((self.0 >> 15) + 1) >> 1
    }

    /// The nearest quarter. Snap a pose in device pixels, and a move too small to see repaints nothing.
    #[inline]
    pub const fn snapped(self) -> Self {
        Self(self.0.saturating_add(0x2000) & !0x3fff)
    }

    /// The part above [`floor`](Self::floor).
    #[inline]
    pub const fn fract(self) -> Self {
        Self(self.0 & 0xffff)
    }

    /// The magnitude.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Half of this, without a division.
    #[inline]
    pub const fn half(self) -> Self {
        Self(self.0 >> 1)
    }

    /// The square root; 0 below zero.
    #[inline(never)]
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 { Self::ZERO } else { Self(((self.0 as u64) << 16).isqrt() as i32) }
    }

    /// e to this power, within 0.00005 where the power is negative.
    pub fn exp(self) -> Self {
        let power_of_two = self * Self::from_f32(core::f32::consts::LOG2_E);
        // Taylor's series for 2^x on 0..1, by Horner's rule; 7 terms leave an error under 2^-15.
        let terms = [10, 87, 630, 3638, 15743, 45426, 65536];
        let mantissa = terms.into_iter().fold(Self::ZERO, |sum, term| sum * power_of_two.fract() + Self(term));
        match power_of_two.floor() {
            ..=-18 => Self::ZERO,
            shift @ ..0 => Self(((mantissa.0 >> (-shift - 1)) + 1) >> 1),
            shift => Self::from_wide_bits(i64::from(mantissa.0) << shift.min(32)),
        }
    }

    /// The value a share `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: impl Into<Self>, t: Self) -> Self {
        self + (other.into() - self) * t
    }

    /// This share of 255, clamped: an alpha.
    #[inline]
    pub fn to_alpha(self) -> u8 {
        ((self.0.clamp(0, 0x1_0000) * 255 + 0x8000) >> 16) as u8
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Fixed {
            #[inline]
            fn from(whole: $integer) -> Self {
                Self::from_int(whole.try_into().unwrap_or(i32::MAX))
            }
        }
    )*};
}
from_integers!(u8 i16 u16 i32 u32 usize);

/// One copy serves every setting. For a constant, [`Fixed::from_f32`] or a literal leaves no call.
impl From<f32> for Fixed {
    #[inline(never)]
    fn from(value: f32) -> Self {
        Self::from_f32(value)
    }
}

/// For literals, which the compiler converts. At run time, prefer `f32`.
impl From<f64> for Fixed {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::from_f32(value as f32)
    }
}

impl<T: Into<Self>> Add<T> for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: T) -> Self {
        Self(self.0.saturating_add(other.into().0))
    }
}

impl<T: Into<Self>> Sub<T> for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0.saturating_sub(other.into().0))
    }
}

impl<T: Into<Self>> Mul<T> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: T) -> Self {
        product(self.0, other.into().0)
    }
}

/// A Cortex-M0 has no long multiply, and the library call for one costs 50 instructions.
#[cfg(all(target_arch = "arm", not(target_has_atomic = "32")))]
#[inline(never)]
fn product(a: i32, b: i32) -> Fixed {
    product_by_halves(a, b).unwrap_or_else(|| long_product(a, b))
}

#[cfg(not(all(target_arch = "arm", not(target_has_atomic = "32"))))]
use long_product as product;

#[inline]
fn long_product(a: i32, b: i32) -> Fixed {
    Fixed::from_wide_bits((i64::from(a) * i64::from(b) + 0x8000) >> 16)
}

/// [`long_product`] from 16-bit halves, where it is sure not to saturate.
#[cfg(any(test, all(target_arch = "arm", not(target_has_atomic = "32"))))]
#[inline]
fn product_by_halves(a: i32, b: i32) -> Option<Fixed> {
    let (a_high, b_high, a_low, b_low) = (a >> 16, b >> 16, a & 0xffff, b & 0xffff);
    // Each of the two middle terms is under 2^31 in size, and the rounding carries no further than their low halves.
    let (first, second) = (a_high * b_low + ((a_low as u32 * b_low as u32 + 0x8000) >> 16) as i32, a_low * b_high);
    let whole = a_high * b_high + (first >> 16) + (second >> 16);
    ((whole + 0x8000) as u32 <= 0xfffe)
        .then(|| Fixed(((a_high * b_high) << 16).wrapping_add(first).wrapping_add(second)))
}

impl<T: Into<Self>> Div<T> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, other: T) -> Self {
        let other = other.into();
        match other.0 {
            // A whole divisor needs only a short division, which a constant turns into a multiply or a shift.
            1.. if other.fract() == Self::ZERO => Self(self.0 / other.floor()),
            _ => Self::ratio(self.0.into(), other.0.into()),
        }
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl<T: Into<Self>> AddAssign<T> for Fixed {
    #[inline]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Self>> SubAssign<T> for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f32().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_short_product_equals_the_long_one() {
        let mut random = Random::new(1, 0);
        let mut number = || random.bits() as i32 >> random.below(24);
        let pairs = core::iter::repeat_with(|| (number(), number())).take(100_000);
        let short = pairs.filter_map(|(a, b)| Some((product_by_halves(a, b)?, long_product(a, b))));
        assert!(short.inspect(|(short, long)| assert_eq!(short, long)).count() > 50_000);
    }
}
