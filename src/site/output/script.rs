//! Data for the theme's scripts.
//!
//! It is packed as a script and not as JSON, because a page opened from disk may load scripts but
//! may not fetch. Each file is `relbookData("…")`, around base64 of deflated JSON.

use std::cell::RefCell;

use base64::Engine;
use bytes::Bytes;
use libdeflater::{CompressionLvl, Compressor};

thread_local! {
    /// Setting one up costs more than packing a page with it.
    static DEFLATER: RefCell<Compressor> =
        RefCell::new(Compressor::new(CompressionLvl::new(1).unwrap_or_default()));
}

/// The script that hands `data`, packed, to the theme's `relbookData` function.
pub fn data_script(data: &impl serde::Serialize) -> Bytes {
    json_script(&serde_json::to_vec(data).unwrap_or_default())
}

/// As [`data_script`], for data that is JSON already.
pub fn json_script(json: &[u8]) -> Bytes {
    let packed = DEFLATER.with_borrow_mut(|deflater| {
        let mut packed = vec![0; deflater.zlib_compress_bound(json.len())];
        let length =
            deflater.zlib_compress(json, &mut packed).expect("it has room for any outcome");
        packed.truncate(length);
        packed
    });
    let mut script = String::with_capacity(packed.len().div_ceil(3) * 4 + 17);
    script.push_str("relbookData(\"");
    base64::engine::general_purpose::STANDARD.encode_string(&packed, &mut script);
    (script + "\");\n").into_boxed_str().into_boxed_bytes().into()
}
