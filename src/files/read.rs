//! Reads that stop at the input limit and never wait on a special file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::limits;
use crate::text::{self, Decoded};

/// A regular file as clean text.
pub fn read_text(path: &Path) -> Result<String> {
    to_text(&read_bytes(path)?, path)
}

/// A regular file exactly as saved, or `None` if there is none.
pub fn read_for_editing(path: &Path) -> Result<Option<Decoded>> {
    if fs::metadata(path).is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) {
        return Ok(None);
    }
    Decoded::new(&read_settings(path)?).map(Some).map_err(|error| error.in_file(path))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let size = regular_size(path)?;
    let mut bytes = Vec::with_capacity(size.min(limits::INPUT_BYTES as u64) as usize + 1);
    read_into(path, &mut bytes)?;
    Ok(bytes)
}

/// A regular file that `pde` made from an input, and that may be many times the size of one.
pub fn read_stored(path: &Path) -> Result<Vec<u8>> {
    limits::check_stored_size(regular_size(path)?).map_err(|error| error.in_file(path))?;
    fs::read(path).map_err(|cause| Error::io("read", path, &cause))
}

/// A harness's settings. JSON ones may be larger than an input, since Claude Code keeps the history
/// of every project in `~/.claude.json`.
fn read_settings(path: &Path) -> Result<Vec<u8>> {
    if path.extension().is_none_or(|format| format != "json") {
        return read_bytes(path);
    }
    limits::check_settings_size(regular_size(path)?).map_err(|error| error.in_file(path))?;
    fs::read(path).map_err(|cause| Error::io("read", path, &cause))
}

fn regular_size(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path).map_err(|cause| Error::io("read", path, &cause))?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a pipe, socket or device" };
        return Err(Error::new(format!("cannot read: this is {what}, not a file")).in_file(path));
    }
    Ok(metadata.len())
}

/// What a user named on the command line, as clean text. `-` is stdin, and a pipe is welcome.
pub fn read_input(path: &Path) -> Result<String> {
    if path == Path::new("-") {
        return read_stdin();
    }
    let mut bytes = Vec::new();
    read_into(path, &mut bytes)?;
    to_text(&bytes, path)
}

pub fn read_stdin() -> Result<String> {
    to_text(&read_stdin_bytes()?, Path::new("<stdin>"))
}

pub fn read_stdin_bytes() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_bounded(io::stdin().lock(), Path::new("<stdin>"), &mut bytes)?;
    Ok(bytes)
}

/// Replaces `buffer` with the file's bytes. Opening a pipe waits for its writer, so a caller that
/// found `path` by listing a folder checks its type first.
pub fn read_into(path: &Path, buffer: &mut Vec<u8>) -> Result<()> {
    let file = File::open(path).map_err(|cause| Error::io("read", path, &cause))?;
    read_bounded(file, path, buffer)
}

/// The bytes of a regular file that had `size` when it was listed. `buffer` only ever grows, so a
/// run of files costs one read each and no allocation.
pub fn read_listed<'a>(path: &Path, size: u64, buffer: &'a mut Vec<u8>) -> Result<&'a [u8]> {
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    limits::check_input_size(size).map_err(|error| error.in_file(path))?;
    if buffer.len() <= size {
        buffer.resize(size + 1, 0);
    }
    let read = File::open(path).and_then(|mut file| file.read(&mut buffer[..=size]));
    if read.is_ok_and(|read| read == size) {
        return Ok(&buffer[..size]);
    }
    // The file has changed or the read fell short, so the careful way decides.
    read_into(path, buffer)?;
    Ok(buffer)
}

/// At most `most` bytes from the start of a regular file.
pub fn read_start<'a>(path: &Path, most: usize, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
    buffer.resize(buffer.len().max(most), 0);
    let read = File::open(path)?.read(&mut buffer[..most])?;
    Ok(&buffer[..read])
}

fn read_bounded(source: impl Read, name: &Path, buffer: &mut Vec<u8>) -> Result<()> {
    buffer.clear();
    let mut bounded = source.take(limits::INPUT_BYTES as u64 + 1);
    bounded.read_to_end(buffer).map_err(|cause| Error::io("read", name, &cause))?;
    limits::check_input(buffer).map_err(|error| error.in_file(name))
}

fn to_text(bytes: &[u8], name: &Path) -> Result<String> {
    text::decode(bytes).map(Into::into).map_err(|error| error.in_file(name))
}
