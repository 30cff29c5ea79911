//! The object store through which inputs and results travel.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures::TryStreamExt;
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::prefix::PrefixStore;
use object_store::{Error, ObjectStore, ObjectStoreExt};
use tokio::fs::{self, File};
use tokio::io::AsyncWriteExt;

pub struct Store(Arc<dyn ObjectStore>);

impl Store {
    pub fn open(place: &str) -> Result<Self> {
        let open = || -> Result<Arc<dyn ObjectStore>> {
            if !place.contains("://") {
                std::fs::create_dir_all(place)?;
                return Ok(Arc::new(LocalFileSystem::new_with_prefix(place)?));
            }
            let settings = std::env::vars().filter(|(name, _)| name.starts_with("AWS_"));
            let (store, prefix) = object_store::parse_url_opts(&place.parse()?, settings)?;
            Ok(Arc::new(PrefixStore::new(store, prefix)))
        };
        Ok(Self(open().with_context(|| {
            format!("cannot open the store {place}")
        })?))
    }

    pub async fn has(&self, name: &str) -> Result<bool> {
        match self.0.head(&name.into()).await {
            Err(Error::NotFound { .. }) => Ok(false),
            found => Ok(found.map(|_| true)?),
        }
    }

    /// The object appears whole or not at all.
    pub async fn upload(&self, file: &Path, name: &str) -> Result<()> {
        let upload = async {
            let mut object = BufWriter::new(self.0.clone(), name.into());
            tokio::io::copy(&mut File::open(file).await?, &mut object).await?;
            object.shutdown().await
        };
        (upload.await).with_context(|| format!("cannot put {} into the store", file.display()))
    }

    /// The file appears whole or not at all.
    pub async fn download(&self, name: &str, file: &Path) -> Result<()> {
        let download = async {
            let folder = file.parent().unwrap_or(file);
            fs::create_dir_all(folder).await?;
            let draft = tempfile::NamedTempFile::new_in(folder)?;
            let mut out = File::from_std(draft.reopen()?);
            let mut pieces = self.0.get(&name.into()).await?.into_stream();
            while let Some(piece) = pieces.try_next().await? {
                out.write_all(&piece).await?;
            }
            out.flush().await?;
            anyhow::Ok(draft.persist(file).map(drop)?)
        };
        (download.await).with_context(|| format!("cannot get {name} from the store"))
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        match self.0.delete(&name.into()).await {
            Err(Error::NotFound { .. }) => Ok(()),
            removed => Ok(removed?),
        }
    }
}
