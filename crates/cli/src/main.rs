//! The `hardnut` command.

fn main() -> std::process::ExitCode {
    hardnut_cli::run(std::env::args_os()).into()
}
