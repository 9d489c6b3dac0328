//! The server's routes and guards, over plain HTTP. The page's own tests need a browser.

mod client;
mod questions;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::sandbox::project_file;
use client::Server;

fn endless_question() -> Value {
    json!({"request": {"game": "0.007"}})
}

#[test]
fn serves_the_page_under_a_strict_policy() {
    let server = Server::start("");
    let page = server.send("GET /", &[], "").finish();
    assert_eq!(page.status, 200);
    assert!(page.body.contains("<title>hardnut"));
    assert!(page.headers.contains("content-security-policy: default-src 'none'"));
    assert!(!page.headers.contains("unsafe-"));
    assert_eq!(server.send("GET /../Cargo.toml", &[], "").finish().status, 404);
}

#[test]
fn every_file_of_the_page_is_served_as_it_is_on_disk() {
    let server = Server::start("");
    let page = project_file("crates/cli/web");
    let mut unvisited = vec![page.clone()];
    while let Some(path) = unvisited.pop() {
        if path.is_dir() {
            unvisited.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some() {
            // A file such as `.DS_Store` has no extension, and is no part of the page.
            let address = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
            let served = server.send(&format!("GET /{address}"), &[], "").finish();
            assert_eq!(served.body, std::fs::read_to_string(&path).unwrap(), "{address}");
        }
    }
    assert_eq!(server.send("GET /ui", &[], "").finish().status, 404);
}

#[test]
fn refuses_a_foreign_host_or_origin() {
    let server = Server::start("");
    let own = format!("http://localhost:{}", server.port);
    let status = |header| server.send("POST /api/game/list", &[header], r#"{"request":{}}"#);
    assert_eq!(status(("Origin", &own)).finish().status, 200);
    for header in [
        ("Host", &*format!("example.test:{}", server.port)),
        ("Host", &format!("127.0.0.1.example.test:{}", server.port)),
        ("Origin", "http://example.test"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ] {
        assert_eq!(status(header).finish().status, 403, "{header:?}");
    }
}

#[test]
fn answers_from_uploads_and_returns_what_was_written() {
    let server = Server::start("");
    let reply = server.ask(
        "cover",
        json!({
            "request": {"files": ["a.csv"], "certificate": "a.proof"},
            "files": {"a.csv": {"text": "name,cost,skills\nAna,9007199254740993,Math\n"}},
            "formats": ["names"],
            "outputs": ["a.proof"],
        }),
    );
    assert_eq!(reply["answer"]["cost"], 9007199254740993u64);
    assert_eq!(reply["formats"]["names"], "Ana\n");
    let files = json!({"p": {"text": reply["outputs"]["a.proof"]}});
    let checked = server.ask("check", json!({"request": {"file": "p"}, "files": files}));
    assert_eq!(checked["answer"]["valid"], true);
    assert_eq!(server.sandbox.listing(), [""; 0]);
}

#[test]
fn no_name_reaches_the_disk() {
    let server = Server::start("");
    server.sandbox.write("secret", "1 1\n2\n");
    server.sandbox.write("secret.rules", "p(n) -> end if n > 0\n");
    let path = server.sandbox.path("secret");
    for (command, request) in [
        ("gaps", json!({"files": ["secret"]})),
        ("gaps", json!({"files": [path]})),
        ("gaps", json!({"files": ["-"]})),
        ("cover", json!({"files": ["secret"]})),
        ("game/solve", json!({"position": ["nut-chocolate", "secret"]})),
        ("game/solve", json!({"position": ["secret.rules", "p:1"]})),
        ("check", json!({"file": "secret"})),
    ] {
        let reply = server.ask(command, json!({"request": request}));
        let error = reply["error"].as_str().unwrap_or_default();
        assert!(error.contains("no file of this name was given"), "{request}: {reply}");
    }
}

#[test]
fn an_error_names_its_upload_and_line() {
    let question = json!({"request": {"files": ["a"]}, "files": {"a": {"text": "1\n2\n?\n4\n"}}});
    let reply = Server::start("").ask("gaps", question);
    assert_eq!((&reply["file"], &reply["line"]), (&json!("a"), &json!(3)));
}

#[test]
fn the_pieces_of_errors_and_notes_spell_them_in_flags() {
    let server = Server::start("");
    let ask = |text: &str| {
        server.ask("gaps", json!({"request": {"files": ["a"]}, "files": {"a": {"text": text}}}))
    };
    let in_flags = |pieces: &Value| -> String {
        let pieces = pieces.as_array().unwrap().iter();
        pieces.map(|piece| piece.get("flag").unwrap_or(piece).as_str().unwrap()).collect()
    };
    let refused = ask("a,b\n1,10\n2,11\n4,13\n");
    assert!(in_flags(&refused["error_pieces"]).contains("--column a"), "{refused}");
    assert_eq!(in_flags(&refused["error_pieces"]), refused["error"]);

    let answered = ask("2026-01-01\n2026-01-02\n2026-01-04\n");
    let notes: Vec<_> = answered["note_pieces"].as_array().unwrap().iter().map(in_flags).collect();
    assert!(notes.concat().contains("--every"), "{answered}");
    assert_eq!(json!(notes), answered["notes"]);
}

#[test]
fn a_long_job_reports_blocks_nothing_and_can_be_stopped() {
    let server = Server::start("");
    let mut long = server.begin("game/period", endless_question());
    let job = long.next_line()["job"].clone();
    assert!(server.ask("game/list", json!({"request": {}}))["answer"].is_object());
    assert_eq!(server.send(&format!("POST /stop/{job}"), &[], "").finish().status, 204);
    assert_eq!(long.finish().last_line()["answer"]["status"], "unknown");
}

#[test]
fn a_job_ends_at_the_time_cap() {
    let reply = Server::start("--time-limit 0.3").ask("game/period", endless_question());
    assert_eq!(reply["answer"]["complete"], false);
}

#[test]
fn places_are_capped_and_freed_when_clients_leave() {
    let server = Server::start("");
    let mut jobs: Vec<_> =
        (0..8).map(|_| server.begin("game/period", endless_question())).collect();
    jobs.iter_mut().for_each(|job| drop(job.next_line()));
    let quick = || server.begin("game/list", json!({"request": {}})).finish().status;
    assert_eq!(quick(), 429);
    drop(jobs);
    let left = Instant::now();
    while quick() != 200 {
        assert!(left.elapsed() < Duration::from_secs(20), "the jobs outlived their clients");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn no_output_reaches_the_disk() {
    let server = Server::start("");
    server.sandbox.write("kept", "as it was");
    let kept = server.sandbox.path("kept");
    for (command, request) in [
        ("game/solve", json!({"position": ["nim", "1"], "certificate": kept})),
        ("game/values", json!({"game": "kayles", "plot": kept, "checkpoint": "new"})),
        ("gadget/find", json!({"target": "NEQ", "using": ["ONE"], "plot": "kept"})),
        ("gaps", json!({"files": ["a"], "save": kept})),
    ] {
        let question = json!({"request": request, "files": {"a": {"text": "1\n3\n"}}});
        let reply = server.ask(command, question);
        assert_eq!(reply["answer"]["complete"], true, "{reply}");
    }
    assert_eq!(server.sandbox.listing(), ["kept"]);
    assert_eq!(server.sandbox.read("kept"), "as it was");
}

#[test]
fn other_formats_add_no_notes() {
    let server = Server::start("");
    let files = json!({"a": {"text": "name,skills\nAna,Art\n"}});
    let notes = |formats: Value| {
        let question = json!({"request": {"files": ["a"]}, "files": files, "formats": formats});
        server.ask("cover", question)["notes"].as_array().unwrap().clone()
    };
    assert_eq!(notes(json!(["csv"])), notes(json!([])));
}

#[test]
fn a_workpaper_comes_in_base64_and_no_folder_of_the_server_is_listed() {
    let server = Server::start("");
    let files = json!({"a": {"text": "1\n3\n"}});
    let question = json!({"request": {"files": ["a"]}, "files": files, "formats": ["xlsx"]});
    let reply = server.ask("gaps", question);
    assert!(reply["formats"]["xlsx"].as_str().unwrap().starts_with("UEsDB"), "{reply}");
    server.sandbox.write("folder/1.txt", "1\n");
    for request in [json!({"names": ["folder"]}), json!({"files": ["folder"]})] {
        let reply = server.ask("gaps", json!({"request": request}));
        assert!(reply["error"].as_str().unwrap().contains("folder"), "{reply}");
    }
}

#[test]
fn a_malformed_question_is_refused() {
    let server = Server::start("");
    let nested = format!(r#"{{"request": {{"files": {}"#, "[".repeat(50_000));
    for (command, body, cause) in [
        ("gaps", nested.as_str(), "line 1"),
        ("gaps", r#"{"request": {"colum": 1}}"#, "colum"),
        ("gaps", r#"{"request": {}, "files": {"a": {"base64": "?"}}}"#, "a: "),
        ("gaps", r#"{"request": {}, "formats": ["dot"]}"#, "no format dot"),
        ("gaps", r#"{"request": {}, "formats": ["pdf"]}"#, "pdf; it has text, json, csv, ids"),
        ("gasp", r#"{"request": {}}"#, "no command"),
    ] {
        let reply = server.send(&format!("POST /api/{command}"), &[], body).finish().last_line();
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(reply["stopped"], false);
    }
}

#[test]
fn an_upload_past_the_cap_is_refused() {
    let server = Server::start("");
    let refusal = server.send("POST /api/gaps", &[], &" ".repeat((128 << 20) + 1)).finish();
    assert_eq!(refusal.status, 413);
    assert!(refusal.body.contains("128 MB"));
}

#[test]
fn an_upload_that_is_announced_as_too_large_is_refused_before_it_begins() {
    let server = Server::start("");
    let refusal = server.send("POST /api/gaps", &[("Content-Length", "9000000000")], "").finish();
    assert_eq!(refusal.status, 413);
}

#[test]
fn an_upload_in_chunks_is_too_large_only_if_it_passes_the_cap() {
    use std::io::{BufRead, BufReader, Write};

    let server = Server::start("");
    let status_line = |chunks: &str| {
        let mut stream = std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        let headers = format!("Host: 127.0.0.1:{}\r\nTransfer-Encoding: chunked", server.port);
        write!(stream, "POST /api/gaps HTTP/1.1\r\n{headers}\r\n\r\n{chunks}").unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    };
    let size = (128 << 20) + 1;
    let oversized = format!("{size:x}\r\n{}", " ".repeat(size));
    assert_eq!(status_line(&oversized), "HTTP/1.1 413 Payload Too Large");
    assert_eq!(status_line("1\r\n \r\nno size\r\n"), "HTTP/1.1 400 Bad Request");
}

#[test]
fn an_answer_past_the_cap_is_refused_whole() {
    let long_id = |number: u64| format!("{}-{number:09}\n", "A".repeat(200));
    let files = json!({"a": {"text": long_id(1) + &long_id(999_999_999)}});
    let question = json!({"request": {"files": ["a"]}, "files": files, "formats": ["ids"]});
    let reply = Server::start("").ask("gaps", question);
    assert!(reply["error"].as_str().unwrap().contains("64 MB"), "{reply}");
}

#[test]
fn a_job_ends_at_the_memory_cap() {
    let files = json!({"a": {"text": " ".repeat(4 << 20)}});
    let question = json!({"request": {"file": "a"}, "files": files});
    let answer = &Server::start("--memory 8M").ask("check", question)["answer"];
    assert_eq!(answer["complete"], false);
    assert!(answer["reason"].as_str().unwrap().contains("memory"));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start("");
    let cause = format!("cannot listen on port {}", server.port);
    server.sandbox.run(&format!("serve --port {}", server.port)).refuses(&cause);
}
