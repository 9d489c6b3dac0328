use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::Sandbox;

#[test]
fn a_resumed_run_prints_what_an_unbroken_one_prints() {
    let sandbox = Sandbox::new();
    let unbroken = sandbox.run("game period 0.356").stdout;
    sandbox.run("game period 0.356 --checkpoint saved --memory 20K").exits(3);
    for _ in 0..2 {
        assert_eq!(sandbox.run("game period 0.356 --checkpoint saved").exits(0).stdout, unbroken);
    }
    let values = "game values 0.356 --to 3000";
    assert_eq!(
        sandbox.run(&format!("{values} --checkpoint saved")).stdout,
        sandbox.run(values).stdout
    );
}

#[test]
fn a_killed_run_leaves_a_checkpoint() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("game period 0.6 --checkpoint saved --time-limit 60");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while !sandbox.path("saved").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    let values = "game values 0.6 --to 3000";
    assert_eq!(
        sandbox.run(&format!("{values} --checkpoint saved")).stdout,
        sandbox.run(values).stdout
    );
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_kept() {
    let sandbox = Sandbox::new().with("notes", "my notes\n");
    sandbox.run("game period 0.6 --to 100 --checkpoint saved").exits(3);
    sandbox.run("game period 0.16 --checkpoint saved").refuses("belongs to the game \"0.6\"");
    sandbox.write("cut", &std::fs::read(sandbox.path("saved")).unwrap()[..60]);
    sandbox.run("game period 0.6 --checkpoint cut").refuses("cut: the checkpoint is damaged");
    sandbox.run("game values 0.6 --checkpoint notes").refuses("not a hardnut checkpoint");
    assert_eq!(sandbox.read("notes"), "my notes\n");
    sandbox.write("large", "x".repeat(1 << 20));
    sandbox.run("game period 0.6 --checkpoint large --memory 1M").refuses("not a hardnut");
}
