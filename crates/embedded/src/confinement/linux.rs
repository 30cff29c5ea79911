//! Confinement on Linux: Landlock for files, and seccomp for all else.

use std::ffi::{CString, OsStr, OsString};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use super::seccomp::Filters;
use super::{Confinement, LOCALE};

const SYSTEM_FILES: &str = include_str!("../../data/linux-system-files.txt");
const NETWORK_FILES: &str = include_str!("../../data/linux-network-files.txt");

/// What an older kernel lacks of this version, the seccomp filters refuse.
const LANDLOCK: ABI = ABI::V6;

/// No core dump is left behind, and no one file can fill the disk.
const LIMITS: [(u32, u64); 2] = [
    (libc::RLIMIT_CORE as _, 0),
    (libc::RLIMIT_FSIZE as _, 4 << 30),
];

pub fn mechanism() -> Result<&'static str, String> {
    let tried = ruleset(&Confinement::default()).and_then(|_| Filters::new(false));
    tried.map_err(|error| error.to_string())?;
    Ok("Landlock and seccomp")
}

pub fn command(
    rights: &Confinement,
    program: &Path,
    arguments: &[OsString],
) -> io::Result<Command> {
    let ruleset = ruleset(rights)?;
    let mut filters = Filters::new(rights.network)?;
    let line = [program.as_os_str()].into_iter();
    let line = Strings::new(line.chain(arguments.iter().map(OsString::as_os_str)))?;
    let environment = Strings::new([format!("{}={}", LOCALE.0, LOCALE.1).as_ref()].into_iter())?;
    let enter = move || {
        // SAFETY: plain system calls, whose pointers lead to values that this closure owns.
        unsafe {
            for (resource, most) in LIMITS {
                let limit = libc::rlimit {
                    rlim_cur: most,
                    rlim_max: most,
                };
                // Fails only where the limit is lower already.
                libc::setrlimit(resource as _, &limit);
            }
            // Descriptors that our own parent left open would lead past Landlock.
            let close_on_exec = libc::CLOSE_RANGE_CLOEXEC;
            check(libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                close_on_exec,
            ))?;
            check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0).into())?;
            check(libc::syscall(
                libc::SYS_landlock_restrict_self,
                ruleset.as_raw_fd(),
                0,
            ))?;
            let key = filters.apply()?;
            let (line, environment) = (line.pointers(), environment.pointers());
            check(libc::syscall(
                libc::SYS_execve,
                *line,
                line,
                environment,
                key,
            ))
        }
    };
    let mut command = crate::child::command(program);
    // SAFETY: the closure neither allocates nor takes a lock.
    unsafe { command.pre_exec(enter) };
    Ok(command)
}

fn ruleset(rights: &Confinement) -> io::Result<OwnedFd> {
    let read = AccessFs::from_read(LANDLOCK);
    let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let write = AccessFs::from_all(LANDLOCK) & !special;
    let network_files = NETWORK_FILES.lines().filter(|_| rights.network);
    // A path that does not exist gets no rule.
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK))?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM_FILES.lines(), read))?
            .add_rules(path_beneath_rules(network_files, read))?
            .add_rules(path_beneath_rules(&rights.read, read))?
            .add_rules(path_beneath_rules(&rights.write, write))?
            .add_rules(path_beneath_rules(["/dev/null"], write))?;
        Ok(ruleset.into())
    };
    let missing = || io::Error::other("the kernel has no Landlock, which came with Linux 5.13");
    build().map_err(io::Error::other)?.ok_or_else(missing)
}

fn check(result: libc::c_long) -> io::Result<()> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// A list as `execve` takes it, made before the fork.
struct Strings {
    addresses: Vec<usize>,
    _strings: Vec<CString>,
}

impl Strings {
    fn new<'a>(strings: impl Iterator<Item = &'a OsStr>) -> io::Result<Self> {
        let strings = strings.map(|string| CString::new(string.as_bytes()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let addresses = strings.iter().map(|string| string.as_ptr() as usize);
        Ok(Self {
            addresses: addresses.chain([0]).collect(),
            _strings: strings,
        })
    }

    fn pointers(&self) -> *const usize {
        self.addresses.as_ptr()
    }
}
