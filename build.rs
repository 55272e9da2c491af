//! Makes cargo rebuild when an embedded file is added, changed or removed.

fn main() {
    for folder in ["templates", "static", "src/edit/starter"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
