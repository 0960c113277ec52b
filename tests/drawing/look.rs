//! The pictures in the manual are what the effects beside them draw.

use std::path::{Path, PathBuf};

use emberwake::Spawn;
use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake_testkit::{Canvas, Lens, Rig, effect};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_examples_on_the_outputs_page_look_like_their_pictures() {
    let page = std::fs::read_to_string(root().join("docs/outputs.md")).unwrap();
    let mut rig = Rig::default();
    let lens = Lens::perspective([400, 220], 20.0, [0.0, 3.0, 11.2], [0.0; 3]);
    let depth = Some((CompareFunction::LessEqual, 1.0));
    let canvas = Canvas::with(
        &mut rig,
        lens,
        TextureFormat::Rgba16Float,
        4,
        depth,
        |target| target,
    );
    let examples: Vec<&str> = page.split("](images/outputs/").skip(1).collect();
    assert_eq!(examples.len(), 6);
    for example in examples {
        let (name, rest) = example.split_once(')').unwrap();
        let (fence, text) = rest.split("```").nth(1).unwrap().split_once('\n').unwrap();
        let head = if fence == "toml" {
            ""
        } else {
            "[[emitter]]\nname = 'example'\ncapacity = 100\n"
        };
        let effect = effect(&format!("{head}{text}"));
        let id = rig.fx.load(&effect).unwrap();
        rig.fx
            .spawn(
                id,
                Spawn::default()
                    .seed(0)
                    .target(effect.preview.target.unwrap_or_default()),
            )
            .unwrap();
        rig.run(32, 32.0);
        canvas
            .shoot(&mut rig)
            .assert_looks_like(&root().join("docs/images/outputs").join(name));
        rig.fx.unload(id).unwrap();
    }
}
