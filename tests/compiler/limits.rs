//! Input at a limit is accepted, and input past it is refused by name.

use emberwake_effect::limits;
use emberwake_testkit::errors;

use super::emitter;

#[track_caller]
fn assert_limit(limit: usize, effect_of_size: impl Fn(usize) -> String) {
    assert_eq!(errors(&effect_of_size(limit), &[]), [""; 0]);
    let found = errors(&effect_of_size(limit + 1), &[]);
    assert!(
        found.len() == 1
            && found[0].contains("test.fx.toml")
            && found[0].contains(&format!("limit of {limit}")),
        "{found:?}"
    );
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn sizes_of_files_and_lists() {
    assert_limit(limits::TEXT_BYTES, |bytes| {
        emitter("") + &"#".repeat(bytes - emitter("").len())
    });
    assert_limit(limits::EMITTERS, |count| {
        "[[emitter]]\ncapacity = 1\ndisabled = true\n".repeat(count)
    });
    assert_limit(limits::LIST_ITEMS, |count| {
        emitter(&format!(
            "update = [{}]",
            "{ block = 'drag' },".repeat(count)
        ))
    });
    assert_limit(limits::REDECLARATIONS, |count| {
        emitter(&format!(
            "init = [{}]",
            "'let r = 1.0; size = r',".repeat(count + 1)
        ))
    });
    assert_limit(limits::OUTPUTS, |count| {
        emitter(&format!(
            "output = [{}]",
            "{ draw = 'quad' },".repeat(count)
        ))
    });
    assert_limit(limits::VARIABLES, |count| {
        emitter("[params]") + &numbered(count, |index| format!("p{index} = 1\n"))
    });
    assert_limit(limits::CAPACITY as usize, |capacity| {
        format!("[[emitter]]\ncapacity = {capacity}")
    });
    assert_limit(limits::CURVE_KEYS, |count| {
        emitter(&format!(
            "init = 'lifetime = 1'\n\
             output = {{ draw = 'quad', blocks = {{ block = 'size_over_life', curve = [{}] }} }}",
            "[0, 1],".repeat(count)
        ))
    });
    assert_limit(limits::HOST_EVENTS, |count| {
        emitter(&format!(
            "spawn = [{}]",
            numbered(count, |index| format!(
                "{{ block = 'on_event', name = 'e{index}' }},"
            ))
        ))
    });
    assert_limit(limits::EVENT_CHANNELS, |count| {
        emitter(&format!(
            "init = 'lifetime = 1'\n[[emitter]]\ncapacity = 1\nspawn = [{}]",
            "{ block = 'on_death', emitter = 'e' },".repeat(count)
        ))
    });
}

#[test]
fn amount_of_wgsl() {
    assert_limit(limits::STATEMENTS, |count| {
        emitter(&format!(
            "init = ['size = 1']\nupdate = ['{}']",
            "size = 2; /* ; */".repeat(count - 1)
        ))
    });
    let with_constants = |count: usize| {
        let file = numbered(count, |index| format!("const c{index} = 1;\n"));
        errors(
            &format!("use = ['own.wgsl']\n{}", emitter("")),
            &[("own.wgsl", file.as_bytes())],
        )
    };
    let limit = limits::DECLARATIONS;
    assert_eq!(with_constants(limit), [""; 0]);
    assert_eq!(
        with_constants(limit + 1),
        [format!(
            "own.wgsl:{}:7: more declarations than the limit of {limit}",
            limit + 1
        )]
    );
}

#[test]
fn a_very_long_emitter_is_checked_again_only_a_few_times() {
    let text = emitter(&format!(
        "init = ['{}']",
        "size = nope;".repeat(limits::STATEMENTS)
    ));
    assert_eq!(
        errors(&text, &[]).len(),
        1 + limits::RECHECKED_STATEMENTS / limits::STATEMENTS
    );
}

#[test]
fn depth_of_wgsl() {
    assert_limit(limits::NESTING, |depth| {
        emitter(&format!(
            "init = ['size = {}size{}']",
            "abs(".repeat(depth),
            ")".repeat(depth)
        ))
    });
    assert_limit(limits::NESTING, |depth| {
        emitter(&format!(
            "init = ['{}size = 1;{}']",
            "if alive {".repeat(depth),
            "}".repeat(depth)
        ))
    });
    assert_limit(limits::OPERATORS, |count| {
        emitter(&format!(
            "init = ['size = size{}']",
            " + size".repeat(count - 1)
        ))
    });
    assert_limit(limits::OPERATORS, |count| {
        emitter(&format!(
            "init = ['alive = {}alive']",
            "!".repeat(count - 1)
        ))
    });
    assert_limit(limits::BRANCHES, |count| {
        emitter(&format!(
            "init = ['if alive {{}}{}']",
            " else if alive {}".repeat(count)
        ))
    });
}

#[test]
fn size_of_local_values() {
    for statement in [
        "var a: array<f32, N>; size = a[seed]",
        "let a = array<f32, N>(); size = a[seed]",
    ] {
        assert_limit(limits::LOCAL_BYTES as usize, |bytes| {
            emitter(&format!(
                "init = ['{}']",
                statement.replace('N', &bytes.div_ceil(4).to_string())
            ))
        });
    }
}

#[test]
fn deep_toml_is_refused() {
    let found = errors(&emitter(&format!("init = {}", "[".repeat(100_000))), &[]);
    assert!(
        found.len() == 1 && found[0].starts_with("test.fx.toml:4:") && found[0].contains("limit"),
        "{found:?}"
    );
}

#[test]
fn code_that_multiplies_when_it_is_inlined_is_refused() {
    // A driver inlines every call, so these 40 short functions would become a million million
    // copies of the first.
    let own = "fn g0() { size += 1.0; }\n".to_owned()
        + &numbered(40, |index| {
            format!("fn g{}() {{ g{index}(); g{index}(); }}\n", index + 1)
        });
    let using = |function: u32| {
        errors(
            &format!(
                "use = 'own.wgsl'\n{}",
                emitter(&format!("init = ['g{function}()']"))
            ),
            &[("own.wgsl", own.as_bytes())],
        )
    };
    assert_eq!(using(8), [""; 0]);
    let found = using(40);
    let limit = format!("limit of {}", limits::OPERATIONS);
    assert!(
        matches!(&found[..], [only] if only.contains(&limit)),
        "{found:?}"
    );
}

#[test]
fn depth_and_number_of_child_effects() {
    let family = |depth: usize, each: usize| {
        let level = |level: usize| {
            emitter(&format!(
                "children = [{}]",
                format!("{{ effect = '{}.fx.toml' }},", level + 1).repeat(each)
            ))
        };
        let files: Vec<(String, String)> = (1..=depth)
            .map(|at| {
                (
                    format!("{at}.fx.toml"),
                    if at == depth { emitter("") } else { level(at) },
                )
            })
            .collect();
        errors(
            &level(0),
            &files
                .iter()
                .map(|(path, text)| (&**path, text.as_bytes()))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(family(limits::CHILD_DEPTH, 1), [""; 0]);
    assert!(
        family(limits::CHILD_DEPTH + 1, 1)[0]
            .contains(&format!("limit of {}", limits::CHILD_DEPTH))
    );
    assert!(
        family(limits::CHILD_DEPTH, 200)[0]
            .contains(&format!("limit of {}", limits::CHILD_EFFECTS))
    );
}

#[test]
fn a_file_of_nothing_but_mistakes_gives_a_bounded_report() {
    let keys = errors(
        &emitter(&numbered(50_000, |index| format!("key{index} = 1\n"))),
        &[],
    );
    let statements = errors(
        &emitter(&format!(
            "init = ['{}']",
            numbered(1000, |index| format!("name{index} = 1;"))
        )),
        &[],
    );
    assert_eq!(
        (keys.len(), statements.len()),
        (limits::DIAGNOSTICS, limits::DIAGNOSTICS)
    );
}
