//! A job object, which holds processes and all that they start.

use std::{
    io,
    os::windows::io::{AsRawHandle, OwnedHandle},
    ptr,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{ERROR_MORE_DATA, HANDLE, INVALID_HANDLE_VALUE},
    System::{
        IO::{CreateIoCompletionPort, GetQueuedCompletionStatus},
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
            JOB_OBJECT_LIMIT_AFFINITY, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
            JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_ASSOCIATE_COMPLETION_PORT, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS,
            JobObjectAssociateCompletionPortInformation, JobObjectBasicAccountingInformation,
            JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation,
            QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
        },
    },
};

use super::{
    calls::{check, is_error, owned},
    member::Member,
};
use crate::limits::Limits;

/// When the last handle to a job closes, even because agon was killed, Windows ends its processes.
#[derive(Debug)]
pub struct Job {
    handle: OwnedHandle,
    /// Where Windows reports what it has refused the job.
    port: OwnedHandle,
}

impl Job {
    /// A job that Windows holds to `bounds`, and to the processors in the mask `affinity`.
    pub fn new(bounds: Limits, affinity: Option<usize>) -> io::Result<Self> {
        // SAFETY: neither object needs attributes or a name, and both handles are new.
        let job = unsafe {
            Self {
                handle: owned(CreateJobObjectW(ptr::null(), ptr::null()))?,
                port: owned(CreateIoCompletionPort(INVALID_HANDLE_VALUE, ptr::null_mut(), 0, 1))?,
            }
        };
        let mut all = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut all.BasicLimitInformation;
        // Without the second flag, a crash would open a window and wait for a click.
        basic.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(processes) = bounds.processes {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
            basic.ActiveProcessLimit = processes.try_into().unwrap_or(u32::MAX);
        }
        if let Some(mask) = affinity {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_AFFINITY;
            basic.Affinity = mask;
        }
        if let Some(bytes) = bounds.memory {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
            all.JobMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
        }
        job.set(JobObjectExtendedLimitInformation, &all)?;
        // Messages that nobody reads would pile up.
        if bounds == Limits::default() {
            return Ok(job);
        }
        let port = JOBOBJECT_ASSOCIATE_COMPLETION_PORT {
            CompletionKey: ptr::null_mut(),
            CompletionPort: job.port.as_raw_handle(),
        };
        job.set(JobObjectAssociateCompletionPortInformation, &port).map(|()| job)
    }

    pub fn add(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call takes no pointer, and a handle that is not open only gives an error.
        check(unsafe { AssignProcessToJobObject(self.handle.as_raw_handle(), process) })
    }

    /// Makes every process end, which takes a moment longer.
    pub fn terminate(&self) {
        // SAFETY: the call takes no pointer.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }

    /// The processes that are in the job now.
    pub fn members(&self) -> Vec<Member> {
        // The first word holds two counts, and the ids follow.
        let mut words = vec![0usize; 64];
        while self
            .query(JobObjectBasicProcessIdList, &mut words[..])
            .is_err_and(|e| is_error(&e, ERROR_MORE_DATA))
        {
            words = vec![0; 4 * words.len()];
        }
        let ids = words.iter().skip(8 / size_of::<usize>()).take_while(|&&id| id != 0);
        ids.filter_map(|&id| Member::open(id as u32, self.handle.as_raw_handle())).collect()
    }

    /// The processor time of every process that has been in the job.
    pub fn processor_time(&self) -> Duration {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let _ = self.query(JobObjectBasicAccountingInformation, &mut times);
        // The unit is 100 ns.
        Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100)
    }

    /// The next of the messages that Windows has sent about the job, if there is one.
    pub fn next_message(&self) -> Option<u32> {
        let (port, mut message) = (self.port.as_raw_handle(), 0);
        // SAFETY: the call only writes to the three variables.
        let result = unsafe {
            GetQueuedCompletionStatus(port, &mut message, &mut 0, &mut ptr::null_mut(), 0)
        };
        (result != 0).then_some(message)
    }

    fn set<T>(&self, class: JOBOBJECTINFOCLASS, value: &T) -> io::Result<()> {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the call reads no more than the size that it is given.
        check(unsafe { SetInformationJobObject(job, class, ptr::from_ref(value).cast(), size) })
    }

    /// Fills `value`, which must be made of plain numbers.
    fn query<T: ?Sized>(&self, class: JOBOBJECTINFOCLASS, value: &mut T) -> io::Result<()> {
        let (job, size) = (self.handle.as_raw_handle(), size_of_val(value) as u32);
        // SAFETY: the call writes no more than the size that it is given, and any bits will do.
        check(unsafe {
            QueryInformationJobObject(
                job,
                class,
                ptr::from_mut(value).cast(),
                size,
                ptr::null_mut(),
            )
        })
    }
}
