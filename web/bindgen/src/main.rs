//! `moondog-bindgen MODULE.wasm FOLDER` does what `wasm-bindgen --target web` does, and takes far less time to compile.

use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: moondog-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;

    // An import's name ends in a hash, which no compressor can shorten, and stands in both the module and its script.
    let imports = output.wasm_mut().imports.iter_mut().filter(|import| import.name.starts_with("__wbg_"));
    let shorten = |(name, index): (&mut String, u32)| (std::mem::replace(name, format!("i{index}")), name.clone());
    let names = Vec::from_iter(imports.map(|import| &mut import.name).zip(0..).map(shorten));
    output.emit(folder)?;
    let script = Path::new(folder).join(Path::new(module).with_extension("js").file_name().ok_or("no module")?);
    let text = names.iter().fold(std::fs::read_to_string(&script)?, |text, (long, short)| text.replace(long, short));
    Ok(std::fs::write(script, text)?)
}
