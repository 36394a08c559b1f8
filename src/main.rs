//! The `hexsheet` program.

fn main() -> std::process::ExitCode {
    hexsheet::run_command_line()
}
