//! Where an export has each page and file: where the site has it, unless the next tool would lose
//! it there.

use super::MarkdownExport;
use crate::base::path::SitePath;
use crate::document::write::Dialect;

/// What MyST-Parser cannot find in a link's path, however it is spelled.
const LOST_IN_MYST: [char; 4] = ['#', '%', '?', ':'];

fn hash(path: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(path.as_bytes()) as u32)
}

impl MarkdownExport<'_> {
    /// The path of the page that the site has at `output`.
    pub(super) fn page_path(&self, output: &SitePath) -> SitePath {
        let is_page = |path: String| self.index.page(&path).is_some_and(|page| !page.is_hidden);
        let mut name = self.out_of_templates(output.without_extension());
        let mut is_taken = if self.dialect == Dialect::Myst {
            // Sphinx writes these pages itself.
            matches!(&*name, "search" | "genindex" | "py-modindex")
        } else {
            // MkDocs makes `a/index.html` of each of `a.md`, `a/README.md` and `a/index.md`.
            output.stem() == "README"
                || output.stem() != "index"
                    && is_page(format!("{}/index.html", output.without_extension()))
        };
        while is_taken {
            name += "-page";
            is_taken = is_page(format!("{name}.html")) || is_page(format!("{name}/index.html"));
        }
        if self.dialect == Dialect::Myst && name.contains(LOST_IN_MYST) {
            name = format!("{}-{}", name.replace(LOST_IN_MYST, "-"), hash(output));
        }
        SitePath::new(name + ".md")
    }

    /// The path of any other file, for the page that the export has at `page`.
    pub(super) fn file_path(&self, output: &SitePath, page: &SitePath, is_image: bool) -> SitePath {
        // One that is offered for download must not be taken for a page.
        let is_source = output.has_extension(&["md", "markdown", "mdown", "mkdn", "mkd", "rst"]);
        let path =
            SitePath::new(self.out_of_templates(output) + if is_source { ".txt" } else { "" });
        // Sphinx looks for an image under its address, with each `%20` in it.
        let is_lost =
            path.contains(LOST_IN_MYST) || is_image && self.url(page, &path).contains('%');
        if self.dialect != Dialect::Myst || !is_lost {
            return path;
        }
        let name = path.name().replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
        SitePath::new(format!("_files/{}/{name}", hash(output)))
    }

    /// MkDocs leaves out a folder named `templates` at its root.
    fn out_of_templates(&self, path: &str) -> String {
        match path.strip_prefix("templates/").filter(|_| self.dialect != Dialect::Myst) {
            Some(rest) => format!("templates-folder/{rest}"),
            None => path.to_owned(),
        }
    }

    /// The address of one exported file from another.
    pub(super) fn url(&self, from: &SitePath, to: &SitePath) -> String {
        let url = from.url_to(to);
        if self.dialect != Dialect::Myst || !url.contains('%') {
            return url;
        }
        // MyST-Parser decodes no sign that has a meaning in addresses.
        let signs = "$&+,;=@".chars();
        signs.fold(url, |url, sign| url.replace(&format!("%{:X}", sign as u8), &sign.to_string()))
    }
}
