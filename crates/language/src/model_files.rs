use std::path::PathBuf;

use reenact_cache::{Cache, CacheError, Download, OnProgress};

const DEFAULT_HUB: &str = "https://huggingface.co";
const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2/resolve/main";

struct Pinned {
    title: &'static str,
    path: &'static str,
    sha256: &'static str,
    bytes: u64,
}

const NETWORK: Pinned = Pinned {
    title: "the sentence-embedding model",
    path: "onnx/model.onnx",
    sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    bytes: 90_387_606,
};
const TOKENIZER: Pinned = Pinned {
    title: "the model's vocabulary",
    path: "tokenizer.json",
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    bytes: 711_661,
};

/// The files of all-MiniLM-L6-v2 on this machine.
#[derive(Clone, Debug)]
pub struct ModelFiles {
    pub(crate) network: PathBuf,
    pub(crate) tokenizer: PathBuf,
}

impl ModelFiles {
    /// Downloads them the first time, from the hub that `HF_ENDPOINT` names or else Hugging Face.
    pub fn fetch(cache: &Cache, progress: OnProgress) -> Result<Self, CacheError> {
        let fetch = |file: Pinned| cache.download(&file.download(&file.url()), progress);
        Ok(Self {
            tokenizer: fetch(TOKENIZER)?,
            network: fetch(NETWORK)?,
        })
    }

    /// Whether [`ModelFiles::fetch`] would need no network.
    pub fn are_cached(cache: &Cache) -> bool {
        let is_cached = |file: &Pinned| cache.has_downloaded(&file.download(&file.url()));
        [NETWORK, TOKENIZER].iter().all(is_cached)
    }
}

impl Pinned {
    fn url(&self) -> String {
        let hub = std::env::var("HF_ENDPOINT")
            .ok()
            .filter(|hub| !hub.is_empty());
        let hub = hub.as_deref().unwrap_or(DEFAULT_HUB).trim_end_matches('/');
        format!("{hub}/{REPOSITORY}/{}", self.path)
    }

    fn download<'a>(&self, url: &'a str) -> Download<'a> {
        Download {
            title: self.title,
            file_name: self.path.trim_start_matches("onnx/"),
            url,
            sha256: self.sha256,
            bytes: self.bytes,
        }
    }
}
