pub mod blame;
mod confinement;

pub use confinement::Confinement;
