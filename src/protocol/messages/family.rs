//! Joins several enums of messages, called families, into one enum. The JSON holds only a message's own name and
//! content, and not the name of its family.
//!
//! Serde's `untagged` attribute is enough for encoding. For decoding it would copy each message into a buffer, try
//! every family in turn, and lose the cause of any error. So the decoder here reads the message's name first, finds the
//! family that lists that name, and lets that family read the content. The text is read only once.

use std::borrow::Cow;

use serde::{
    Deserialize,
    de::{DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, value},
};

/// An enum that holds the requests, or the replies, of one area of the protocol.
pub(super) trait Family {
    /// The name that each of the enum's variants has in JSON.
    const NAMES: &[&str];
}

/// A message's name. It borrows from the JSON text, unless the name is written with escapes.
#[derive(Deserialize)]
#[serde(transparent)]
struct MessageName<'a>(#[serde(borrow)] Cow<'a, str>);

/// A message whose name has been read, and whose content has not been read yet.
pub(super) struct NamedMessage<'de, Content> {
    pub name: Cow<'de, str>,
    content: Content,
}

impl<'de, Content: VariantAccess<'de>> NamedMessage<'de, Content> {
    pub fn read_name(
        message: impl EnumAccess<'de, Variant = Content, Error = Content::Error>,
    ) -> Result<Self, Content::Error> {
        let (MessageName(name), content) = message.variant()?;
        Ok(Self { name, content })
    }

    pub fn belongs_to<F: Family>(&self) -> bool {
        F::NAMES.contains(&self.name.as_ref())
    }

    /// Reads the rest of the message as a variant of `F`, which is the enum for one family (group) of messages.
    pub fn decode<F: Deserialize<'de>>(self) -> Result<F, Content::Error> {
        F::deserialize(value::EnumAccessDeserializer::new(self))
    }
}

/// Lets an enum's derived `Deserialize` code read a message whose name has already been consumed from the JSON. The
/// derived code is given the saved name as its variant name, and then reads the message's content as usual.
impl<'de, Content: VariantAccess<'de>> EnumAccess<'de> for NamedMessage<'de, Content> {
    type Error = Content::Error;
    type Variant = Content;

    fn variant_seed<Seed: DeserializeSeed<'de>>(
        self,
        seed: Seed,
    ) -> Result<(Seed::Value, Content), Self::Error> {
        let variant = seed.deserialize(self.name.into_deserializer())?;
        Ok((variant, self.content))
    }
}

/// Defines an enum in which each variant holds one [`Family`] of messages. The enum can be encoded
/// and decoded, and each family converts into it with `.into()`.
macro_rules! message_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident($family:ty),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(untagged)]
        pub enum $name {
            $($variant($family),)*
        }

        $(impl From<$family> for $name {
            fn from(message: $family) -> Self {
                Self::$variant(message)
            }
        })*

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{EnumAccess, Error, Visitor};

                struct FamilyChooser;

                impl<'de> Visitor<'de> for FamilyChooser {
                    type Value = $name;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                        write!(formatter, "enum {}", stringify!($name))
                    }

                    fn visit_enum<A: EnumAccess<'de>>(self, message: A) -> Result<$name, A::Error> {
                        let message = family::NamedMessage::read_name(message)?;
                        $(if message.belongs_to::<$family>() {
                            return message.decode().map($name::$variant);
                        })*
                        Err(Error::custom(format_args!("unknown variant `{}`", message.name)))
                    }
                }

                deserializer.deserialize_enum(stringify!($name), &[], FamilyChooser)
            }
        }

        #[cfg(test)]
        impl $name {
            /// Lists the names of all messages. Messages are grouped into enums called families, and this first checks
            /// that each family's `NAMES` list is correct.
            fn checked_names() -> Vec<&'static str> {
                [$(tests::checked_names::<$family>(),)*].concat()
            }
        }
    };
}

pub(super) use message_enum;
