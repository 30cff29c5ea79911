//! The system calls that a confined JVM may make. Any other seems not to exist, which shuts out
//! io_uring, ptrace, keyrings, System V IPC, namespaces and whatever kernels may yet gain.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// These touch only the process itself, what it has open, or paths that Landlock guards.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier, SYS_memfd_create,
    // Threads and signals
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_exit, SYS_exit_group,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu, SYS_getpriority, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall,
    // Time, and facts about the process
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getrusage, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getgroups, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_umask,
    // Open files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_getdents64, SYS_copy_file_range, SYS_flock,
    // Waiting
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_inotify_init1, SYS_inotify_rm_watch,
    // Paths
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    SYS_symlinkat,
    // Sockets that are open already
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt,
];

#[rustfmt::skip]
const NETWORK: &[c_long] = &[
    SYS_connect, SYS_bind, SYS_listen, SYS_accept, SYS_accept4, SYS_setsockopt, SYS_sendmmsg,
    SYS_recvmmsg,
];

/// Landlock does not guard these, and apps use them on their own files: they succeed and do nothing.
const IGNORED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_inotify_add_watch,
];

/// The older forms of the calls above.
#[cfg(target_arch = "x86_64")]
mod older {
    use libc::*;

    #[rustfmt::skip]
    pub const ALLOWED: &[c_long] = &[
        SYS_arch_prctl, SYS_time, SYS_getrlimit, SYS_dup2, SYS_pipe, SYS_sendfile, SYS_fadvise64,
        SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_inotify_init, SYS_stat,
        SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
        SYS_renameat, SYS_link, SYS_symlink,
    ];
    pub const IGNORED: &[c_long] = &[
        SYS_chmod,
        SYS_chown,
        SYS_lchown,
        SYS_utime,
        SYS_utimes,
        SYS_futimesat,
    ];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    /// renameat, sendfile and fadvise64 on arm64. The libc crate does not name them all.
    pub const ALLOWED: &[libc::c_long] = &[38, 71, 223];
    pub const IGNORED: &[libc::c_long] = &[];
}

/// Stands in the filter for the process id, which is known only after the fork.
const OWN_PROCESS: c_int = 0x7e57_ab1e;
const F_SETOWN_EX: c_int = 15;
const SOCKET_TYPE_MASK: u64 = 0xf;

/// For each call its rules, of which one must hold. A call with none always passes.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub struct Filters {
    programs: [BpfProgram; 2],
    key: u64,
}

impl Filters {
    pub fn new(network: bool) -> io::Result<Self> {
        // The top bit keeps both halves from looking like OWN_PROCESS.
        let key = RandomState::new().hash_one(()) | 0x8000_0000_8000_0000;
        let compile = || {
            let ignored = always(IGNORED.iter().chain(older::IGNORED));
            let mut allowed = allowed(network, key)?;
            // Of two filters, the one that does not allow a call decides.
            allowed.extend(ignored.clone());
            let missing = SeccompAction::Errno(ENOSYS as u32);
            Ok::<_, BackendError>([
                program(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?,
                program(allowed, SeccompAction::Allow, missing)?,
            ])
        };
        let programs = compile().map_err(io::Error::other)?;
        Ok(Self { programs, key })
    }

    /// Filters this process, without allocating. Returns the fourth argument that `execve` must be
    /// given: the program that it starts never learns it, and so can start no other.
    pub fn apply(&mut self) -> io::Result<u64> {
        for program in &mut self.programs {
            for step in program
                .iter_mut()
                .filter(|step| step.k == OWN_PROCESS as u32)
            {
                step.k = std::process::id();
            }
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(self.key)
    }
}

fn allowed(network: bool, key: u64) -> Result<Rules, BackendError> {
    let mut rules = always(ALLOWED.iter().chain(older::ALLOWED));
    let mut allow = |call, conditions: &[(u8, SeccompCmpOp, c_int)]| {
        let conditions = conditions.iter().map(|(argument, test, value)| {
            SeccompCondition::new(*argument, Dword, test.clone(), *value as u64)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        rules.entry(call).or_default().push(rule);
        Ok::<_, BackendError>(())
    };
    // Threads, but no processes. The flags of clone3 cannot be read, and glibc does without it.
    allow(
        SYS_clone,
        &[(0, MaskedEq(CLONE_THREAD as u64), CLONE_THREAD)],
    )?;
    allow(SYS_kill, &[(0, Eq, OWN_PROCESS)])?;
    allow(SYS_tgkill, &[(0, Eq, OWN_PROCESS)])?;
    allow(SYS_prlimit64, &[(0, Eq, 0)])?;
    for option in [PR_SET_NAME, PR_GET_NAME, PR_SET_TIMERSLACK] {
        allow(SYS_prctl, &[(0, Eq, option)])?;
    }
    for request in [FIONREAD, FIONBIO, FIOCLEX] {
        allow(SYS_ioctl, &[(1, Eq, request as c_int)])?;
    }
    // An owner of a descriptor is sent signals, and a lease stalls other readers.
    allow(
        SYS_fcntl,
        &[(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX), (1, Ne, F_SETLEASE)],
    )?;
    // Before Linux 6.2, Landlock lets whoever may read a file truncate it.
    allow(SYS_openat, &[(2, MaskedEq(O_TRUNC as u64), 0)])?;
    for mode in [O_WRONLY, O_RDWR] {
        allow(SYS_openat, &[(2, MaskedEq(O_ACCMODE as u64), mode)])?;
    }
    // The JDK's channels need a pair. Unlike datagram sockets, streams can reach only each other.
    let of_type = |kind| (1, MaskedEq(SOCKET_TYPE_MASK), kind);
    allow(SYS_socketpair, &[(0, Eq, AF_UNIX), of_type(SOCK_STREAM)])?;
    if network {
        for family in [AF_INET, AF_INET6] {
            allow(SYS_socket, &[(0, Eq, family), of_type(SOCK_STREAM)])?;
            allow(SYS_socket, &[(0, Eq, family), of_type(SOCK_DGRAM)])?;
        }
        rules.extend(always(NETWORK.iter()));
    }
    let has_key = SeccompCondition::new(3, Qword, Eq, key)?;
    rules.insert(SYS_execve, vec![SeccompRule::new(vec![has_key])?]);
    Ok(rules)
}

fn always<'a>(calls: impl Iterator<Item = &'a c_long>) -> Rules {
    calls.map(|&call| (call, Vec::new())).collect()
}

fn program(
    rules: Rules,
    listed: SeccompAction,
    other: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, other, listed, std::env::consts::ARCH.try_into()?)?.try_into()
}
