//! This process's standard input, which can be checked without waiting.

use std::{io, os::windows::io::AsRawHandle, ptr};

use windows_sys::Win32::{
    Storage::FileSystem::{FILE_TYPE_CHAR, FILE_TYPE_PIPE, GetFileType, ReadFile},
    System::{
        Console::{INPUT_RECORD, KEY_EVENT, PeekConsoleInputW},
        Pipes::PeekNamedPipe,
    },
};

use super::calls::check;

/// Standard input with no buffer. Text in the buffer of [`io::Stdin`] would be hidden from
/// [`StandardInput::is_ready`].
#[derive(Debug)]
pub struct StandardInput;

impl StandardInput {
    /// Whether a read would return at once, with text or with the end of the input.
    pub fn is_ready(&self) -> io::Result<bool> {
        let (input, mut count) = (io::stdin().as_raw_handle(), 0);
        // SAFETY: each call writes only to `count`, and to no more events than there is room for.
        // An event is read as a key only if it says that it is one.
        Ok(unsafe {
            match GetFileType(input) {
                FILE_TYPE_PIPE => {
                    let none = ptr::null_mut();
                    PeekNamedPipe(input, none, 0, none.cast(), &mut count, none.cast()) == 0
                        || count > 0
                }
                // A console gives its text only once Enter has been pressed.
                FILE_TYPE_CHAR => {
                    let mut events = [INPUT_RECORD::default(); 256];
                    let is_enter = |it: &INPUT_RECORD| {
                        u32::from(it.EventType) == KEY_EVENT
                            && it.Event.KeyEvent.bKeyDown != 0
                            && it.Event.KeyEvent.uChar.UnicodeChar == u16::from(b'\r')
                    };
                    PeekConsoleInputW(input, events.as_mut_ptr(), events.len() as u32, &mut count)
                        == 0
                        || events[..count as usize].iter().any(is_enter)
                }
                _ => true,
            }
        })
    }
}

impl io::Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (input, room) =
            (io::stdin().as_raw_handle(), buffer.len().try_into().unwrap_or(u32::MAX));
        let mut length = 0;
        // SAFETY: the call writes no more than the room that it is given.
        match check(unsafe {
            ReadFile(input, buffer.as_mut_ptr(), room, &mut length, ptr::null_mut())
        }) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(0),
            read => read.map(|()| length as usize),
        }
    }
}
