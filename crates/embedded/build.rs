//! Lists the Maven project's sources for the binary to carry.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Named one by one, so that Maven's `target` is neither carried nor a reason to compile again.
const ROOTS: [&str; 3] = ["pom.xml", "jvm.options", "src"];

fn main() -> io::Result<()> {
    let project = env::current_dir()?.join("android");
    let mut files = Vec::new();
    for root in ROOTS {
        println!("cargo::rerun-if-changed=android/{root}");
        collect(&project.join(root), &mut files)?;
    }
    files.sort();
    let mut list = String::from("&[\n");
    for file in files {
        let name = file.strip_prefix(&project).map_err(io::Error::other)?;
        list += &format!("({name:?}, include_bytes!({file:?})),\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("sources.rs"), list + "]")
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            collect(&entry?.path(), files)?;
        }
    } else if path.is_file() {
        files.push(path.to_owned());
    }
    Ok(())
}
