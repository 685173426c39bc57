//! A connection that is made again when it is lost, and never waits for ever.

use std::{error::Error as _, io, pin::pin, time::Duration};

use tokio::{runtime::Runtime, task::JoinHandle, time::timeout};
use tokio_postgres::{
    Client, Row,
    types::{FromSqlOwned, ToSql, Type},
};

use crate::{Address, Error, schema};

/// Waits are counted in ticks and not by the clock, so that a suspension does not use them up.
const TICK: Duration = Duration::from_millis(100);
const TICKS_FOR_AN_ANSWER: u32 = 600;
const TICKS_IN_A_HURRY: u32 = 20;

/// Says whether the user wants to stop, so that a silent database is not waited for long.
pub type Hurry = Box<dyn Fn() -> bool + Send>;

pub struct Link {
    pub address: Address,
    hurry: Hurry,
    session: Option<(Client, JoinHandle<()>)>,
    runtime: Runtime,
}

impl Link {
    pub fn new(address: &Address, hurry: Hurry) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|cause| Error::Away(format!("cannot connect: {cause}")))?;
        Ok(Self { address: address.clone(), hurry, session: None, runtime })
    }

    pub fn is_up(&self) -> bool {
        self.session.is_some()
    }

    pub fn hang_up(&mut self) {
        if let Some((_, connection)) = self.session.take() {
            connection.abort();
            let _ = self.runtime.block_on(connection);
        }
    }

    /// Runs one statement. Every value goes as a parameter.
    pub fn query(
        &mut self,
        sql: &str,
        values: &[(&(dyn ToSql + Sync), Type)],
    ) -> Result<Vec<Row>, Error> {
        let (client, connection) = self.session.take().map_or_else(|| self.connect(), Ok)?;
        let rows = self.wait_for(client.query_typed(sql, values));
        self.session = Some((client, connection));
        rows.inspect_err(|_| self.hang_up())
    }

    fn connect(&self) -> Result<(Client, JoinHandle<()>), Error> {
        let Address { config, tls } = &self.address;
        let (client, connection) = self.wait_for(config.connect(tls.clone()))?;
        // A connection's error shows in the statement that it cuts short.
        let connection = self.runtime.spawn(async move { drop(connection.await) });
        self.prepare(&client).inspect_err(|_| connection.abort())?;
        Ok((client, connection))
    }

    fn prepare(&self, client: &Client) -> Result<(), Error> {
        self.wait_for(client.batch_execute(&schema::create()))?;
        self.wait_for(client.batch_execute(schema::SETTINGS))?;
        let row = self.wait_for(client.query_one("select max(version) from agon.version", &[]))?;
        match column::<Option<i32>>(&row, 0)?.unwrap_or(0) {
            schema::VERSION => Ok(()),
            other => Err(Error::Refused(format!(
                "the queue at {} has version {other} of agon's tables, and this agon needs version \
                 {}; use the same agon everywhere, or, while no event runs there, `drop schema \
                 agon cascade`: the results are in the journals",
                self.address,
                schema::VERSION
            ))),
        }
    }

    fn wait_for<T>(
        &self,
        answer: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, Error> {
        self.runtime.block_on(async {
            let mut answer = pin!(answer);
            for ticks in 0..TICKS_FOR_AN_ANSWER {
                match timeout(TICK, &mut answer).await {
                    Ok(answer) => return answer.map_err(|error| self.explain(&error)),
                    Err(_) if ticks >= TICKS_IN_A_HURRY && (self.hurry)() => break,
                    Err(_) => {}
                }
            }
            Err(Error::Away(format!("the queue at {} does not answer", self.address)))
        })
    }

    fn explain(&self, error: &tokio_postgres::Error) -> Error {
        let address = &self.address;
        let refused = |cause: &dyn std::fmt::Display, remedy: &str| {
            Error::Refused(format!("the queue at {address} cannot be used: {cause}; {remedy}"))
        };
        let away =
            |cause: &str| Error::Away(format!("cannot reach the queue at {address}: {cause}"));
        if let Some(error) = error.as_db_error() {
            let cause = error.message();
            return match error.code().code().split_at_checked(2).unwrap_or_default() {
                // A lost connection, a standby, a deadlock, a lack of room, a shutdown, a bad disk.
                ("08" | "25" | "40" | "53" | "55" | "57" | "58", _) => away(cause),
                ("28", _) => refused(&cause, "check the URL's user and `sslmode`, and PGPASSWORD"),
                ("3D", _) => refused(&cause, "make it with `createdb`, or correct the URL"),
                _ => refused(&cause, "the user must be able to make and use the schema `agon`"),
            };
        }
        let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        match error.source().and_then(|source| source.downcast_ref::<io::Error>()) {
            Some(io) if io.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()) => {
                refused(&cause, "check the URL's host, `sslmode` and `sslrootcert`")
            }
            None if !error.is_closed() => refused(&cause, "check the URL, and PGPASSWORD"),
            _ => away(&cause),
        }
    }
}

pub fn column<T: FromSqlOwned>(row: &Row, index: usize) -> Result<T, Error> {
    row.try_get(index).map_err(|cause| {
        Error::Refused(format!("the queue's tables were altered ({cause}); drop the schema `agon`"))
    })
}
