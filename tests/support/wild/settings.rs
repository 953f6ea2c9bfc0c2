//! Wild settings. They are made through `serde`, so a new field is tried without being listed here.

use moondog::Color;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::Wild;

impl Wild {
    /// Settings in which a few, a third or all of the fields are wild, and the rest have their defaults.
    pub fn settings<T: DeserializeOwned>(&mut self) -> T {
        let rarity = self.pick(&[1, 3, 10]);
        T::deserialize(Field { wild: self.fork(), rarity }).expect("settings are plain data")
    }

    fn fork(&mut self) -> Self {
        Self::new(self.0.bits())
    }
}

struct Field {
    wild: Wild,
    rarity: usize,
}

impl Field {
    fn fork(&mut self) -> Self {
        Self { wild: self.wild.fork(), rarity: self.rarity }
    }
}

impl IntoDeserializer<'_> for Field {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! scalars {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.wild.any())
        }
    )*};
}

impl<'de> Deserializer<'de> for Field {
    type Error = Error;

    scalars! {
        deserialize_bool visit_bool deserialize_f32 visit_f32 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32 deserialize_u64 visit_u64
    }

    serde::forward_to_deserialize_any! {
        i8 i64 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq tuple_struct map identifier ignored_any
    }

    /// Of all that is left, settings hold only colours.
    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let Color { r, g, b, a } = self.wild.any();
        visitor.visit_string(format!("#{:08x}", u32::from_be_bytes([r, g, b, a])))
    }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        if self.wild.one_in(4) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(mut self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new((0..len).map(|_| self.fork())))
    }

    fn deserialize_struct<V: Visitor<'de>>(mut self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        let chosen: Vec<_> = fields.iter().filter(|_| self.wild.one_in(self.rarity)).collect();
        visitor.visit_map(MapDeserializer::new(chosen.into_iter().map(|&name| (name, self.fork()))))
    }

    fn deserialize_enum<V: Visitor<'de>>(mut self, _: &str, variants: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.wild.pick(variants).into_deserializer())
    }
}
