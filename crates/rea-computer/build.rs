//! Compiles the library that moves an app's wall clock.

fn main() {
    println!("cargo::rerun-if-changed=src/clock.c");
    let library = std::path::Path::new(&std::env::var_os("OUT_DIR").expect("Cargo sets it")).join("clock.so");
    let mut compiler = cc::Build::new().debug(false).opt_level(2).get_compiler().to_command();
    let built = compiler.args(["-shared", "-fPIC", "src/clock.c", "-ldl", "-o"]).arg(library).status();
    assert!(built.is_ok_and(|status| status.success()), "src/clock.c did not compile");
}
