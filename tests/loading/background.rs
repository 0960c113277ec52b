//! A loader's work, and the engine's adoption of it.

use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake::{Built, Error, Load, Loader, Settings, Spawn, Target};
use emberwake_testkit::{Canvas, Lens, Rig, device, effect, effect_with_files};

use super::{expect_squares, first_picture, pipelines, square, square_at, studio};

fn warmed() -> Load {
    Load::default().warm_up(true)
}

#[test]
fn workers_build_while_the_engine_draws_and_adopting_builds_nothing() {
    let (mut rig, mut canvas) = studio();
    let playing = rig.fx.load(&square_at(0)).unwrap();
    first_picture(&mut rig, &mut canvas, playing);
    let loader = &rig.fx.loader();
    let built = std::thread::scope(|scope| {
        let build = |x| scope.spawn(move || loader.build_with(&square_at(x), warmed()));
        let workers = [-20, 20].map(build);
        while !workers.iter().all(|worker| worker.is_finished()) {
            rig.step(1.0 / 64.0);
            expect_squares(&canvas.shoot(&mut rig), &canvas, &[0]);
        }
        workers.map(|worker| worker.join().unwrap().unwrap())
    });

    let before = rig.fx.gpu().counters();
    let adopted = built.map(|built| rig.fx.adopt(built).unwrap());
    assert_eq!(rig.fx.gpu().counters(), before);
    first_picture(&mut rig, &mut canvas, adopted[0]);
    let picture = first_picture(&mut rig, &mut canvas, adopted[1]);
    expect_squares(&picture, &canvas, &[-20, 0, 20]);
    assert_eq!(pipelines(&rig), before.pipelines);
}

#[test]
fn the_old_version_plays_until_a_built_one_replaces_it() {
    let (mut rig, mut canvas) = studio();
    let at = |x: i32| {
        let text = square("square", 0).replace("output =", "update = ['position.x = X']\noutput =");
        effect(&text.replace('X', &x.to_string()))
    };
    let id = rig.fx.load(&at(-10)).unwrap();
    first_picture(&mut rig, &mut canvas, id);
    let built = rig.fx.loader().build(&at(10)).unwrap();
    rig.step(1.0 / 64.0);
    expect_squares(&canvas.shoot(&mut rig), &canvas, &[-10]);

    let before = pipelines(&rig);
    rig.fx.replace(id, built).unwrap();
    rig.step(1.0 / 64.0);
    expect_squares(&canvas.shoot(&mut rig), &canvas, &[10]);
    assert_eq!(pipelines(&rig), before);
}

#[test]
fn a_piece_builds_one_kernel_or_one_output_also_of_a_child_effect() {
    let (mut rig, mut canvas) = studio();
    let parent =
        square("first", -20) + &square("second", 0) + "children = [{ effect = 'c.fx.toml' }]";
    let effect = effect_with_files(&parent, &[("c.fx.toml", square("third", 20).as_bytes())]);
    let mut building = rig.fx.loader().begin_with(&effect, warmed());
    let mut costs = Vec::new();
    let built = loop {
        let before = pipelines(&rig);
        let outcome = building.advance().unwrap();
        costs.push(pipelines(&rig) - before);
        if let Some(built) = outcome {
            break built;
        }
        building.nap();
    };
    // An output has a kernel, its own pipeline, and two for batches that it shares: at full size
    // and at half.
    assert_eq!((costs[0], costs.iter().max()), (0, Some(&4)), "{costs:?}");
    assert_eq!(costs.iter().filter(|&&cost| cost > 1).count(), 1);
    assert!(matches!(building.advance(), Err(Error::Stale("load"))));

    let id = rig.fx.adopt(built).unwrap();
    let picture = first_picture(&mut rig, &mut canvas, id);
    expect_squares(&picture, &canvas, &[-20, 0, 20]);
}

#[test]
fn a_warm_up_runs_the_pipelines_of_emitters_that_have_no_particle_yet() {
    let (mut rig, _canvas) = studio();
    let shadow = Target::depth_only(TextureFormat::Depth32Float, CompareFunction::Less);
    let rich = Target::new(TextureFormat::Rgba8Unorm)
        .samples(4)
        .extra_color(TextureFormat::Rg8Unorm)
        .depth(TextureFormat::Depth24PlusStencil8, CompareFunction::Less);
    for target in [shadow, rich] {
        rig.fx.add_view(target).unwrap();
    }
    let late = |name: &str, number: u32| {
        format!(
            "[[emitter]]\nname = '{name}'\ncapacity = 10000\nspawn = ['spawn_count += {number}']\n\
             update = ['size = {number}']\noutput = {{ draw = 'mesh', mesh = 'cube', \
             blend = 'opaque', cast_shadow = true, pixel = 'color.r = {number}' }}\n"
        )
    };
    let build = |text: &str| rig.fx.loader().build_with(&effect(text), warmed()).unwrap();
    let alone = build(&late("first", 1));
    let before = rig.fx.gpu().counters();
    let both = build(&(late("first", 1) + &late("second", 2)));
    let after = rig.fx.gpu().counters();

    // At least its own spawn, update and birth, and a render pipeline for each view.
    let built = after.pipelines - before.pipelines;
    assert!(built >= 3 + 3, "{built}");
    assert_eq!(
        u64::from(both.warm_up_frames() - alone.warm_up_frames()),
        built
    );
    assert_eq!((after.dispatches, after.draws), (0, 0));
}

#[test]
fn an_effect_that_sleeps_while_unseen_is_warmed_up_as_any_other() {
    let (rig, _canvas) = studio();
    let frames = |detail: &str| {
        let effect = effect(&format!("{detail}\n{}", square("square", 0)));
        let built = rig.fx.loader().build_with(&effect, warmed()).unwrap();
        built.warm_up_frames()
    };
    let sleepy = "[detail]\nsleep = 'unseen'\nfull_distance = 0.01\ncull_distance = 0.02";
    assert_eq!(frames(sleepy), frames(""));
}

#[test]
fn a_view_that_came_or_went_during_the_build_does_no_harm() {
    let (mut rig, gone) = studio();
    let built = rig.fx.loader().build(&square_at(5)).unwrap();
    rig.fx.remove_view(gone.view).unwrap();
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut canvas = Canvas::with(&mut rig, Lens::front(64, 64.0), format, 1, None, |own| own);
    let id = rig.fx.adopt(built).unwrap();
    expect_squares(&first_picture(&mut rig, &mut canvas, id), &canvas, &[5]);
}

#[test]
fn a_loader_follows_the_settings_of_its_engine() {
    let mut rig = Rig::default();
    let loader = rig.fx.loader();
    let gated = effect(&(square("square", 0) + "keywords_required = ['night']"));
    let emitters = |loader: &Loader| loader.build(&gated).unwrap().compiled().emitters.len();
    assert_eq!(emitters(&loader), 0);
    let settings = Settings {
        keywords: vec!["night".into()],
        ..Settings::default()
    };
    rig.fx.set_settings(settings).unwrap();
    assert_eq!(emitters(&loader), 1);
}

#[test]
fn mistakes_and_strangers_are_refused_and_what_is_dropped_frees_its_memory() {
    let (mut rig, _canvas) = studio();
    let wrong = effect(&square("square", 0).replace("size = 8", "size = eight"));
    let error = rig.fx.loader().build(&wrong).unwrap_err().to_string();
    assert!(error.contains("test.fx.toml:5"), "{error}");

    let other = Rig::new(rig.gpu.clone(), Settings::default());
    let stranger: Built = other.fx.loader().build(&square_at(0)).unwrap();
    let error = rig.fx.adopt(stranger).unwrap_err().to_string();
    assert!(error.contains("another engine"), "{error}");

    let before = rig.fx.gpu().bytes();
    let built = rig.fx.loader().build(&square_at(0)).unwrap();
    assert!(rig.fx.gpu().bytes() > before);
    drop(built);
    assert_eq!(rig.fx.gpu().bytes(), before);
}

#[test]
fn an_effect_that_the_budget_cannot_warm_up_loads_all_the_same() {
    let settings = Settings {
        memory_budget: 1 << 20,
        ..Settings::default()
    };
    let mut rig = Rig::new(device(), settings);
    let text = square("square", 0).replace("capacity = 1\n", "capacity = 1000000\n");
    let large = effect(&text.replace("position.x = 0", "position = random_direction()"));
    let built = rig.fx.loader().build_with(&large, warmed()).unwrap();
    assert_eq!(built.warm_up_frames(), 0);
    let id = rig.fx.adopt(built).unwrap();
    let refusal = rig.fx.spawn(id, Spawn::default());
    assert!(matches!(refusal, Err(Error::Limit(_))));
}
