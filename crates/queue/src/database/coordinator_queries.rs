//! The coordinator's SQL: it posts jobs, collects reports and lists the workers.

use std::{collections::BTreeMap, thread, time::Duration};

use agon_process::StopFlag;
use tokio_postgres::{
    Row,
    types::{ToSql, Type},
};

use super::{
    address::QueueAddress,
    connection::{Connection, column},
    error::DatabaseError,
    rows::{JobRow, WorkerRow},
};

/// How long the server gets to notice that the last coordinator is gone.
const TRIES_FOR_THE_LOCK: u32 = 30;
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// A coordinator's connection. It holds a lock on the event's name, so an event has one
/// coordinator.
pub struct CoordinatorQueries {
    connection: Connection,
    event: String,
    event_json: String,
    /// When this run began, by the server's clock. Jobs and reports of other runs mean nothing.
    run: Option<i64>,
}

/// What a worker has sent.
pub struct ReportRow {
    /// The job that it finishes, if any. After a crash of the database, one may be finished twice.
    pub job: Option<i64>,
    /// The worker's text.
    pub body: String,
}

impl CoordinatorQueries {
    /// Begins a run of `event`, in place of any earlier one. Workers compare `event_json` with
    /// their own event.
    pub fn open(
        address: &QueueAddress,
        event: &str,
        event_json: String,
        stop: StopFlag,
    ) -> Result<Self, DatabaseError> {
        let connection = Connection::new(address, stop)?;
        let mut queries = Self { connection, event: event.into(), event_json, run: None };
        for _ in 0..TRIES_FOR_THE_LOCK {
            if queries.claim()? {
                return queries.delete_finished_runs().map(|()| queries);
            }
            thread::sleep(BETWEEN_TRIES);
        }
        Err(queries.taken())
    }

    fn claim(&mut self) -> Result<bool, DatabaseError> {
        let event = (&self.event as _, Type::TEXT);
        let lock = "select where pg_try_advisory_lock(hashtextextended('agon ' || $1, 0))";
        if self.connection.query(lock, std::slice::from_ref(&event))?.is_empty() {
            return Ok(false);
        }
        // This commit waits for the disk. Otherwise, after a crash, workers could see the end of
        // the last run and take it for the end of this one.
        let rows = self.connection.query(
            "insert into agon.events as old
             values ($1, coalesce($2, (extract(epoch from now()) * 1e6)::bigint), $3, 'open')
             on conflict (name) do update
             set run = excluded.run, terms = excluded.terms, state = 'open'
             where $2 is null or old.run <= $2
             returning run, set_config('synchronous_commit', 'on', true)",
            &[event, (&self.run, Type::INT8), (&self.event_json, Type::TEXT)],
        )?;
        self.run = Some(column(rows.first().ok_or_else(|| self.taken())?, 0)?);
        Ok(true)
    }

    fn taken(&self) -> DatabaseError {
        let (event, address) = (&self.event, &self.connection.address);
        DatabaseError::refused(
            format!("another agon runs an event called {event} through the queue at {address}"),
            "stop that one, or give this one another `name`",
        )
    }

    /// Runs a statement whose `$1` is the run, and whose further parameters are `values`.
    fn query(
        &mut self,
        sql: &str,
        values: &[(&(dyn ToSql + Sync), Type)],
    ) -> Result<Vec<Row>, DatabaseError> {
        // A lost connection loses the lock, so take it again. That fails until the server notices
        // the loss.
        if !self.connection.is_connected() && !self.claim()? {
            self.connection.disconnect();
            return Err(DatabaseError::Unreachable(self.taken().to_string()));
        }
        self.connection.query(sql, &[&[(&self.run as _, Type::INT8)], values].concat())
    }

    /// Deletes what is left of the runs that are over.
    fn delete_finished_runs(&mut self) -> Result<(), DatabaseError> {
        let sql = "with live as (select run from agon.events where state = 'open'),
                jobs as (delete from agon.jobs where run not in (table live)),
                reports as (delete from agon.reports where run not in (table live))
            delete from agon.workers where run not in (table live)";
        self.connection.query(sql, &[]).map(drop)
    }

    /// Posts those of `jobs` that are not there yet.
    pub fn post(&mut self, jobs: &[JobRow]) -> Result<(), DatabaseError> {
        let numbers = |of: fn(&JobRow) -> i64| Vec::from_iter(jobs.iter().map(of));
        let names = |side: usize| Vec::from_iter(jobs.iter().map(|job| &job.engines[side]));
        self.query(
            "insert into agon.jobs select $1, * from unnest($2, $3, $4, $5, $6, $7)
             on conflict do nothing",
            &[
                (&numbers(|job| job.number), Type::INT8_ARRAY),
                (&numbers(|job| job.round), Type::INT8_ARRAY),
                (&numbers(|job| job.pair), Type::INT8_ARRAY),
                (&names(0), Type::TEXT_ARRAY),
                (&names(1), Type::TEXT_ARRAY),
                (&Vec::from_iter(jobs.iter().map(|job| job.has_return)), Type::BOOL_ARRAY),
            ],
        )
        .map(drop)
    }

    /// Takes back the jobs with these numbers.
    pub fn withdraw(&mut self, jobs: &[i64]) -> Result<(), DatabaseError> {
        let sql = "delete from agon.jobs where run = $1 and number = any($2)";
        self.query(sql, &[(&jobs, Type::INT8_ARRAY)]).map(drop)
    }

    /// Takes the oldest reports out of the queue.
    pub fn collect(&mut self) -> Result<Vec<ReportRow>, DatabaseError> {
        let rows = self.query(
            "with taken as (
                delete from agon.reports where run = $1 and id = any(array(
                    select id from agon.reports where run = $1 order by id limit 256))
                returning id, job, body),
             posted_again as (
                delete from agon.jobs where run = $1 and number = any(array(select job from taken)))
             select job, body from taken order by id",
            &[],
        )?;
        rows.iter()
            .map(|row| Ok(ReportRow { job: column(row, 0)?, body: column(row, 1)? }))
            .collect()
    }

    /// The workers that have been heard from within their leases, by their ids.
    pub fn workers(&mut self) -> Result<BTreeMap<i64, WorkerRow>, DatabaseError> {
        let sql = "select id, host, slots, unfit from agon.workers
            where run = $1 and present_until > now()";
        let worker = |row: &Row| {
            let (host, slots, unfit) = (column(row, 1)?, column(row, 2)?, column(row, 3)?);
            Ok((column(row, 0)?, WorkerRow { host, slots, unfit }))
        };
        self.query(sql, &[])?.iter().map(worker).collect()
    }

    /// Ends the run. Workers leave if the event `is_complete`, and else wait for its next run.
    pub fn close(&mut self, is_complete: bool) -> Result<(), DatabaseError> {
        let state = if is_complete { "complete" } else { "stopped" };
        // This commit waits for the disk, since no coordinator will be there to repeat it.
        let sql = "update agon.events set state = $2 where run = $1 and name = $3
            returning set_config('synchronous_commit', 'on', true)";
        self.query(sql, &[(&state, Type::TEXT), (&self.event.clone(), Type::TEXT)])?;
        self.delete_finished_runs()
    }
}
