use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Cache, CacheError, OnProgress, Progress, sha256_of_file, web};

const SHELF: &str = "downloads";
/// Not zero, so that two versions of Reenact can be used in turn.
const SUPERSEDED_STAY: Duration = Duration::from_secs(30 * 24 * 3600);

const CONNECT_LIMIT: Duration = Duration::from_secs(20);
const RESPONSE_LIMIT: Duration = Duration::from_secs(300);
const BODY_LIMIT: Duration = Duration::from_secs(3600);

/// A file on the web, pinned by its content.
#[derive(Clone, Copy, Debug)]
pub struct Download<'a> {
    /// For people, to follow "Downloading": "the language model".
    pub title: &'a str,
    pub file_name: &'a str,
    pub url: &'a str,
    /// In lower-case hexadecimal.
    pub sha256: &'a str,
    /// A longer answer is cut off, and so refused.
    pub bytes: u64,
}

impl Cache {
    /// The path of the file, which is fetched only the first time.
    pub fn download(&self, file: &Download, progress: OnProgress) -> Result<PathBuf, CacheError> {
        let entry = self.entry(&file.entry_name(), progress, |folder| {
            let is_namesake = |name: &str| name.starts_with(&format!("{}-", file.file_name));
            self.prune(SHELF, |name, idle| {
                is_namesake(name) && idle > SUPERSEDED_STAY
            });
            file.fetch(&folder.join(file.file_name), progress)
        })?;
        Ok(entry.path().join(file.file_name))
    }

    pub fn has_downloaded(&self, file: &Download) -> bool {
        self.contains(&file.entry_name())
    }
}

impl Download<'_> {
    fn entry_name(&self) -> String {
        format!("{SHELF}/{}-{:.16}", self.file_name, self.sha256)
    }

    fn fetch(&self, path: &Path, progress: OnProgress) -> Result<(), CacheError> {
        let task = format!("Downloading {}", self.title);
        let tell = |done| {
            progress(Progress {
                task: &task,
                done,
                total: Some(self.bytes),
            })
        };
        let network = |cause: String| CacheError::Network {
            url: self.url.into(),
            cause,
        };
        tell(0);
        let response = agent(self.url).get(self.url).call();
        let body = response.map_err(|error| network(error.to_string()))?;
        let mut body = body.into_body().into_reader().take(self.bytes + 1);
        let mut file = File::create(path).map_err(CacheError::at(path))?;
        let (mut buffer, mut done) = (vec![0; 1 << 18], 0);
        while let length @ 1.. = body
            .read(&mut buffer)
            .map_err(|error| network(error.to_string()))?
        {
            file.write_all(&buffer[..length])
                .map_err(CacheError::at(path))?;
            done += length as u64;
            tell(done);
        }
        let found = sha256_of_file(path).map_err(CacheError::at(path))?;
        if found != self.sha256 {
            return Err(CacheError::WrongFile {
                url: self.url.into(),
                found,
                expected: self.sha256.into(),
            });
        }
        Ok(())
    }
}

fn agent(url: &str) -> ureq::Agent {
    web::client(url.parse().is_ok_and(|uri| web::is_local(&uri)))
        .timeout_connect(Some(CONNECT_LIMIT))
        .timeout_recv_response(Some(RESPONSE_LIMIT))
        .timeout_recv_body(Some(BODY_LIMIT))
        .build()
        .into()
}
