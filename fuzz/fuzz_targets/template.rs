//! A template that compiles still does once it is rewritten.
#![no_main]

fn compile(source: &str) -> Result<(), minijinja::Error> {
    minijinja::Environment::empty().template_from_str(source).map(drop)
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let Some(rewritten) = relbook::jinja::rewritten(source)
        && compile(source).is_ok()
        && let Err(error) = compile(&rewritten)
    {
        panic!("{error}\n{rewritten}");
    }
});
