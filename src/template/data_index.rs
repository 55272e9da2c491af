//! Where each text of a data file is written, found by the address of the text.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::Sources;
use super::origins::address;
use crate::base::files::{ReadError, Secret, Source};
use crate::base::memo::Memos;
use crate::base::path::SitePath;
use crate::base::problem::Problem;
use crate::base::text::Text;
use crate::input::data::{self, Data, DataFormat, NamedEncoding, Node};

/// A data file, and the places of its texts.
pub(super) struct DataIndex {
    /// The file's values. Holding them keeps the addresses in use.
    pub root: Node,
    source: Source,
    ranges: HashMap<usize, Range<u32>>,
}

impl DataIndex {
    fn new(source: Source, root: Node) -> Self {
        let mut ranges = HashMap::default();
        let mut pending = vec![&root];
        while let Some(node) = pending.pop() {
            match &node.data {
                Data::Text(text) => {
                    // An alias shares its anchor's text, and the anchor comes first.
                    let Range { start, end } = node.range();
                    ranges.entry(address(text)).or_insert(start as u32..end as u32);
                }
                Data::List(items) => pending.extend(items.iter().rev()),
                Data::Map(entries) => {
                    pending.extend(entries.iter().rev().flat_map(|(key, value)| [value, key]));
                }
                Data::Null | Data::Bool(_) | Data::Number(_) => {}
            }
        }
        Self { root, source, ranges }
    }

    /// The origins of `string`, if it is one of this file's values and not merely equal to one.
    pub(super) fn origin_of(&self, string: &str) -> Option<Text> {
        let range = self.ranges.get(&address(string))?;
        let range = range.start as usize..range.end as usize;
        Some(Text::decoded_from(&self.source, range, string).into_data())
    }
}

/// `Ok(None)` for a file that is broken, which has been reported.
type Indexed = Result<Option<Arc<DataIndex>>, Problem>;

/// The index of each data file that templates read, built once.
#[derive(Default)]
pub(super) struct DataIndexes(Memos<(SitePath, DataFormat, NamedEncoding), Indexed>);

impl DataIndexes {
    /// Loads a file. Fails if it cannot be read, which is the caller's to place.
    pub(super) fn get(
        &self,
        sources: &Sources,
        path: &SitePath,
        format: DataFormat,
        encoding: NamedEncoding,
    ) -> Indexed {
        self.0.get((path.clone(), format, encoding), || {
            let values = match sources.files.read_as(path, encoding) {
                Ok(source) => {
                    data::for_templates(&sources.files, &source, format).map(|root| (source, root))
                }
                Err(ReadError::Secret(Secret::Part)) if format == DataFormat::Yaml => {
                    sources.product.published_values(path)
                }
                Err(error) => return Err(sources.files.explain(path, &error)),
            };
            Ok(values.map(|(source, root)| Arc::new(DataIndex::new(source, root))))
        })
    }

    /// Forgets the files that changed.
    pub(super) fn sweep(&self) {
        self.0.sweep();
    }
}
