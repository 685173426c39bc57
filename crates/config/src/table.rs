//! The `table!` macro, which declares the keys of a TOML table, and the code that reads, checks and
//! writes such a table and makes its JSON Schema.

use std::{collections::BTreeMap, marker::PhantomData};

use serde_json::json;

use crate::{
    key_path::SpecProblem, kind::ValueKind, marked_problem::MarkedProblem, toml_value::TomlValue,
};

/// A struct with an optional field for each key of a TOML table. [`table!`] implements it.
pub trait Table: Clone + Default {
    /// Calls [`Visitor::key`] once for each key, in the order in which the keys are declared.
    fn visit(&mut self, visitor: &mut impl Visitor);
}

/// An operation that is applied to every key of a [`Table`], such as reading the key or adding it
/// to the schema.
pub trait Visitor {
    /// Handles the key called `name`. `about` is the key's description for the schema, `kind` reads
    /// and writes its value, and `field` is the struct's field that stores the value.
    fn key<K: ValueKind>(
        &mut self,
        name: &'static str,
        about: &str,
        kind: K,
        field: &mut Option<K::Value>,
    );
}

/// Declares a [`Table`]. Each key is written `name: Type = kind`, where `kind` is a [`ValueKind`].
/// A last line `..field: Other` adds the keys of another table.
macro_rules! table {
    (
        $(#[$attribute:meta])*
        pub struct $table:ident {
            $(#[doc = $about:literal] $key:ident: $type:ty = $kind:expr,)*
            $(..$shared:ident: $shared_table:ty)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $table {
            $(#[doc = $about] pub $key: Option<$type>,)*
            $(
                /// The limits, whose keys are written directly in this table.
                pub $shared: $shared_table,
            )?
        }

        impl $table {
            /// This table, with the value of `other` for each key that it lacks.
            pub fn or(&self, other: &Self) -> Self {
                Self {
                    $($key: self.$key.clone().or_else(|| other.$key.clone()),)*
                    $($shared: self.$shared.or(&other.$shared),)?
                }
            }
        }

        impl $crate::table::Table for $table {
            fn visit(&mut self, visitor: &mut impl $crate::table::Visitor) {
                $(visitor.key(stringify!($key), $about.trim(), $kind, &mut self.$key);)*
                $(self.$shared.visit(visitor);)?
            }
        }
    };
}
pub(crate) use table;

/// The keys that could not be read, each with its problem.
type KeyProblems = Vec<(&'static str, MarkedProblem)>;

/// Reads a TOML table into a `T`. A key with a bad value is left as `None`, and its problem is
/// returned beside the `T`. An unknown or repeated key makes the whole read fail.
pub fn read_table<T: Table>(value: TomlValue) -> Result<(T, KeyProblems), MarkedProblem> {
    struct Reader<'a>(BTreeMap<&'static str, TomlValue<'a>>, KeyProblems);
    impl Visitor for Reader<'_> {
        fn key<K: ValueKind>(
            &mut self,
            name: &'static str,
            _: &str,
            kind: K,
            field: &mut Option<K::Value>,
        ) {
            match self.0.get(name).map(|&value| kind.read(value)).transpose() {
                Ok(read) => *field = read,
                Err(problem) => self.1.push((name, problem)),
            }
        }
    }
    let values = value.by_known_key(&all_keys::<T>())?;
    let (mut table, mut reader) = (T::default(), Reader(values, Vec::new()));
    table.visit(&mut reader);
    Ok((table, reader.1))
}

/// Converts `table` to TOML, leaving out the keys that have no value.
pub fn write_table<T: Table>(table: &T) -> toml::Table {
    struct Writer(toml::Table);
    impl Visitor for Writer {
        fn key<K: ValueKind>(
            &mut self,
            name: &'static str,
            _: &str,
            kind: K,
            field: &mut Option<K::Value>,
        ) {
            self.0.extend(field.as_ref().map(|value| (name.to_owned(), kind.write(value))));
        }
    }
    let mut writer = Writer(toml::Table::new());
    table.clone().visit(&mut writer);
    writer.0
}

/// Every key that a table of type `T` may have.
pub fn all_keys<T: Table>() -> Vec<&'static str> {
    list_keys(T::default()).map(|(name, _)| name).collect()
}

/// The keys of `table` that have a value.
pub fn given_keys<T: Table>(table: &T) -> Vec<&'static str> {
    list_keys(table.clone()).filter_map(|(name, is_given)| is_given.then_some(name)).collect()
}

/// Each key's name, and whether `table` has a value for it.
fn list_keys(mut table: impl Table) -> impl Iterator<Item = (&'static str, bool)> {
    struct Lister(Vec<(&'static str, bool)>);
    impl Visitor for Lister {
        fn key<K: ValueKind>(
            &mut self,
            name: &'static str,
            _: &str,
            _: K,
            field: &mut Option<K::Value>,
        ) {
            self.0.push((name, field.is_some()));
        }
    }
    let mut lister = Lister(Vec::new());
    table.visit(&mut lister);
    lister.0.into_iter()
}

/// The [`ValueKind`] of a key whose value is a table.
pub struct Nested<T>(PhantomData<T>);

impl<T> Nested<T> {
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<T: Table> ValueKind for Nested<T> {
    type Value = T;

    fn read(&self, value: TomlValue) -> Result<T, MarkedProblem> {
        let (table, problems) = read_table(value)?;
        problems.into_iter().next().map_or(Ok(table), |(_, problem)| Err(problem))
    }

    fn check(&self, table: &T) -> Result<(), SpecProblem> {
        struct Checker(Result<(), SpecProblem>);
        impl Visitor for Checker {
            fn key<K: ValueKind>(
                &mut self,
                name: &'static str,
                _: &str,
                kind: K,
                field: &mut Option<K::Value>,
            ) {
                if let (Ok(()), Some(value)) = (&self.0, field) {
                    self.0 = kind.check(value).map_err(|problem| problem.in_key(name));
                }
            }
        }
        let mut checker = Checker(Ok(()));
        table.clone().visit(&mut checker);
        checker.0
    }

    fn schema(&self) -> serde_json::Value {
        struct Describer(serde_json::Value);
        impl Visitor for Describer {
            fn key<K: ValueKind>(
                &mut self,
                name: &'static str,
                about: &str,
                kind: K,
                _: &mut Option<K::Value>,
            ) {
                self.0[name] = kind.schema();
                self.0[name]["description"] = json!(about);
            }
        }
        let mut keys = Describer(json!({}));
        T::default().visit(&mut keys);
        json!({ "type": "object", "properties": keys.0, "additionalProperties": false })
    }

    fn write(&self, table: &T) -> toml::Value {
        write_table(table).into()
    }
}
