use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use reenact_cache::{Cache, CacheError, Download, Entry};
use tempfile::TempDir;

const HELLO_SHA256: &str = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824";

fn cache() -> (TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path()).unwrap();
    (folder, cache)
}

fn write(folder: &Path, name: &str) -> Result<(), CacheError> {
    fs::write(folder.join(name), name).map_err(CacheError::at(folder))
}

fn entry(cache: &Cache, name: &str, file: &str) -> Entry {
    cache
        .entry(name, &|_| {}, |folder| write(folder, file))
        .unwrap()
}

fn names(entry: &Entry) -> Vec<String> {
    let files = fs::read_dir(entry.path()).unwrap();
    files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// Answers one request for each body, and then is gone.
fn serve(bodies: &'static [&str]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/hello", listener.local_addr().unwrap());
    thread::spawn(move || {
        for body in bodies {
            let (mut stream, _) = listener.accept().unwrap();
            let mut request = BufReader::new(&stream).lines();
            request.find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n{body}").unwrap();
        }
    });
    url
}

#[test]
fn an_entry_is_made_once() {
    let (_folder, cache) = cache();
    entry(&cache, "shelf/a", "first");
    assert_eq!(names(&entry(&cache, "shelf/a", "second")), ["first"]);
}

#[test]
fn work_that_was_cut_short_is_never_seen() {
    let (_folder, cache) = cache();
    let cut_short = || {
        cache.entry::<CacheError>("shelf/a", &|_| {}, |folder| {
            write(folder, "half")?;
            panic!("cut short")
        })
    };
    assert!(std::panic::catch_unwind(cut_short).is_err());
    assert!(!cache.contains("shelf/a"));
    assert_eq!(names(&entry(&cache, "shelf/a", "whole")), ["whole"]);
}

#[test]
fn a_second_maker_waits_and_takes_the_work_of_the_first() {
    let (_folder, cache) = cache();
    let (say_waiting, waiting) = mpsc::channel();
    let second = || {
        let tell = |_: reenact_cache::Progress| say_waiting.send(()).unwrap();
        cache.entry("shelf/a", &tell, |folder| write(folder, "second"))
    };
    thread::scope(|scope| {
        let mut other = None;
        let first = cache.entry("shelf/a", &|_| {}, |folder| {
            other = Some(scope.spawn(second));
            waiting.recv().unwrap();
            write(folder, "first")
        });
        assert_eq!(names(&first.unwrap()), ["first"]);
        assert_eq!(names(&other.unwrap().join().unwrap().unwrap()), ["first"]);
    });
}

#[test]
fn pruning_spares_what_is_held_wanted_or_not_ours() {
    let (folder, cache) = cache();
    let _held = entry(&cache, "shelf/held", "file");
    entry(&cache, "shelf/wanted", "file");
    entry(&cache, "shelf/stale", "file");
    fs::create_dir(folder.path().join("shelf/foreign")).unwrap();
    cache.prune("shelf", |name, _| name != "wanted");
    let left =
        ["held", "wanted", "foreign", "stale"].map(|name| cache.contains(&format!("shelf/{name}")));
    assert_eq!(left, [true, true, true, false]);
}

#[test]
fn trimming_takes_what_was_used_longest_ago() {
    let (folder, cache) = cache();
    for (name, day) in [("old", 2), ("held", 1), ("new", 4), ("newer", 5)] {
        let fill = |folder: &Path| {
            fs::write(folder.join("large"), vec![7; 1 << 20]).map_err(CacheError::at(folder))
        };
        cache
            .entry(&format!("shelf/{name}"), &|_| {}, fill)
            .unwrap();
        let lock = fs::File::open(folder.path().join(format!(".locks/shelf/{name}.use")));
        let used = UNIX_EPOCH + Duration::from_secs(day * 24 * 3600);
        lock.unwrap().set_modified(used).unwrap();
    }
    let held = fs::File::open(folder.path().join(".locks/shelf/held.use")).unwrap();
    held.lock_shared().unwrap();
    cache.trim("shelf", 5 << 19);
    let left = ["old", "held", "new", "newer"].map(|name| cache.contains(&format!("shelf/{name}")));
    assert_eq!(left, [false, true, true, true]);
}

#[test]
fn clearing_leaves_no_file_but_what_is_held() {
    let (folder, cache) = cache();
    let _held = entry(&cache, "one/held", "file");
    entry(&cache, "two/free", "file");
    for shelf in cache.shelves() {
        cache.clear(&shelf).unwrap();
    }
    assert!(cache.usage().iter().map(|it| &it.name).eq(["one"]));
    assert_eq!(
        fs::read_dir(folder.path().join(".locks/two"))
            .unwrap()
            .count(),
        0
    );
    assert_eq!(names(&entry(&cache, "two/free", "again")), ["again"]);
}

#[test]
fn equal_large_files_take_room_once() {
    let (_folder, cache) = cache();
    let inodes = ["shelf/a", "shelf/b"].map(|name| {
        let entry = cache.entry(name, &|_| {}, |folder| {
            fs::write(folder.join("large"), vec![7; 1 << 20]).unwrap();
            cache.share_large_files(folder)
        });
        entry
            .unwrap()
            .path()
            .join("large")
            .metadata()
            .unwrap()
            .ino()
    });
    assert_eq!(inodes[0], inodes[1]);
}

#[test]
fn a_download_is_kept_only_when_whole_and_right_and_then_needs_no_server() {
    let (_folder, cache) = cache();
    let file = Download {
        title: "a greeting",
        file_name: "hello.txt",
        url: &serve(&["he", "jello", "hello"]),
        sha256: HELLO_SHA256,
        bytes: 5,
    };
    let download = || cache.download(&file, &|_| {});
    assert!(matches!(download(), Err(CacheError::Network { .. })));
    assert!(matches!(download(), Err(CacheError::WrongFile { .. })));
    assert!(!cache.has_downloaded(&file));
    let last = Mutex::new(None);
    let path = cache.download(&file, &|now| {
        *last.lock().unwrap() = Some((now.done, now.total))
    });
    assert_eq!(fs::read_to_string(path.unwrap()).unwrap(), "hello");
    assert_eq!(*last.lock().unwrap(), Some((5, Some(5))));
    assert!(download().is_ok());
}
